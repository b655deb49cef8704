adit_tests(server SOURCES server_test.cpp USES adit_server adit_test_wire)

adit_fuzzer(miner SOURCES miner_fuzzer.cpp USES adit_server SEEDS seeds)
