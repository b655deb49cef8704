adit_tests(core SOURCES bytes_test.cpp memory_test.cpp target_test.cpp text_test.cpp USES adit_core)
