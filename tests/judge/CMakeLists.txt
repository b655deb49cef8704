adit_tests(judge SOURCES card_test.cpp judge_test.cpp cache_builder_test.cpp USES adit_engine adit_gpu)
