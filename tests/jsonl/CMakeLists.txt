adit_tests(jsonl SOURCES hash_stream_test.cpp USES adit_jsonl adit_engine adit_test_program)
