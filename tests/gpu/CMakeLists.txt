adit_tests(gpu
    SOURCES ceiling_test.cpp cryptonight_test.cpp dataset_test.cpp disguise.cpp disk_cache_test.cpp kernel_series_test.cpp
            oclgrind_test.cpp pace_test.cpp rig.cpp root_test.cpp
            model_card.cpp
    USES adit_gpu)

# These need compilers that apt does not have, so scripts/test-kernels runs them and CTest does not.
add_executable(nvrtc_tests nvrtc_test.cpp)
target_link_libraries(nvrtc_tests PRIVATE adit_test_support adit_gpu)
target_compile_options(nvrtc_tests PRIVATE -O0)
