adit_tests(gpu
    SOURCES ceiling_test.cpp cryptonight_test.cpp dataset_test.cpp disguise.cpp disk_cache_test.cpp kernel_series_test.cpp nvrtc_test.cpp
            oclgrind_test.cpp pace_test.cpp rig.cpp root_test.cpp
    USES adit_gpu)
