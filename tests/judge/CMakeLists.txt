# The inside of src/lib on made-up epochs, which is quick under the sanitizers too.
adit_tests(judge SOURCES card_test.cpp judge_test.cpp look_ahead_test.cpp USES adit_judge adit_gpu)
