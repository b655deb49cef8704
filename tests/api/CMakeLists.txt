adit_tests(api SOURCES documents_test.cpp monitor_test.cpp USES adit_api adit_test_wire)
target_compile_definitions(api_tests PRIVATE ADIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# These run the whole program, so they stand apart from what `make sanitize` builds.
adit_tests(watching SOURCES outside_tools_test.cpp program_test.cpp ../cli/program.cpp USES adit_settings adit_test_wire)
add_dependencies(watching_tests adit)
target_compile_definitions(watching_tests PRIVATE ADIT_PROGRAM="$<TARGET_FILE:adit>"
                                                  ADIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
