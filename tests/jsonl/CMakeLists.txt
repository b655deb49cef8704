adit_tests(jsonl SOURCES hash_stream_test.cpp USES adit_jsonl adit_engine adit_test_program)

adit_fuzzer(lines SOURCES lines_fuzzer.cpp USES adit_jsonl SEEDS line_seeds)
