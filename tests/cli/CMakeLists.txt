adit_tests(cli
    SOURCES cards_test.cpp command_line_test.cpp commands_test.cpp config_file_test.cpp device_check_test.cpp
            foreign_flags_test.cpp hash_stream_test.cpp log_test.cpp mining_test.cpp program.cpp rig_test.cpp solo_test.cpp
            verify_test.cpp
    USES adit_cli adit_test_wire)
add_dependencies(cli_tests adit)
target_compile_definitions(cli_tests PRIVATE ADIT_PROGRAM="$<TARGET_FILE:adit>" ADIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(restarter restarter.cpp)
target_link_libraries(restarter PRIVATE adit_cli)
target_compile_options(restarter PRIVATE -O0)
add_dependencies(cli_tests restarter)
target_compile_definitions(cli_tests PRIVATE ADIT_RESTARTER="$<TARGET_FILE:restarter>")

adit_fuzzer(config SOURCES config_fuzzer.cpp USES adit_settings SEEDS config_seeds)
