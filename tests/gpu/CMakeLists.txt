adit_tests(gpu
    SOURCES ceiling_test.cpp cryptonight_test.cpp dataset_test.cpp disguise.cpp disk_cache_test.cpp kernel_series_test.cpp
            oclgrind_test.cpp launch_length_test.cpp pace_test.cpp relatives_test.cpp rig.cpp root_test.cpp
            divide_test.cpp exchange_test.cpp model_card.cpp tuning_test.cpp
    USES adit_gpu)

# These need compilers that apt does not have, so scripts/test-kernels runs them and CTest does not.
add_executable(nvrtc_tests nvrtc_test.cpp)
target_link_libraries(nvrtc_tests PRIVATE adit_test_support adit_gpu)
compile_as_test(nvrtc_tests)
add_executable(hot_kernels hot_kernels.cpp)
target_link_libraries(hot_kernels PRIVATE adit_gpu)
target_compile_options(hot_kernels PRIVATE -O0)
