adit_tests(miner SOURCES binary_store_test.cpp cards_test.cpp console_test.cpp rig_test.cpp service_test.cpp
           USES adit_config adit_miner adit_test_program)
add_dependencies(miner_tests adit)
