# Most of these run the whole program.
adit_tests(cli
    SOURCES bridge_test.cpp commands_test.cpp device_check_test.cpp log_test.cpp mining_test.cpp
            outside_tools_test.cpp solo_test.cpp terminal_test.cpp verify_test.cpp watching_test.cpp
    USES adit_cli adit_test_program adit_test_pool)
add_dependencies(cli_tests adit)
