adit_tests(api SOURCES documents_test.cpp monitor_test.cpp USES adit_api adit_test_wire)
target_compile_definitions(api_tests PRIVATE ADIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

adit_fuzzer(api SOURCES api_fuzzer.cpp USES adit_api SEEDS seeds)
