adit_tests(config SOURCES command_line_test.cpp config_file_test.cpp foreign_flags_test.cpp start_lines_test.cpp
           USES adit_config adit_miner adit_test_program)

adit_fuzzer(config SOURCES config_fuzzer.cpp USES adit_config SEEDS config_seeds)
