adit_tests(judge SOURCES card_test.cpp judge_test.cpp cache_builder_test.cpp share_text_test.cpp USES adit_engine adit_gpu)
