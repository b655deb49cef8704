adit_tests(cpu
    SOURCES compiled_program_test.cpp dataset_test.cpp interleave_test.cpp relatives_test.cpp searcher_test.cpp
            verifier_test.cpp
    USES adit_cpu)
