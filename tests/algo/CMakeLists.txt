adit_tests(algo
    SOURCES cache_store_test.cpp coins_test.cpp cryptonight_test.cpp datasets_test.cpp progpow_test.cpp names_test.cpp
            relatives_test.cpp work_test.cpp
    USES adit_algo)
