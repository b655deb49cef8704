adit_tests(server
    SOURCES bridge_test.cpp difficulty_test.cpp server_test.cpp share_queue_test.cpp workers_test.cpp
    USES adit_server adit_test_pool)

adit_fuzzer(miner SOURCES miner_fuzzer.cpp USES adit_server SEEDS seeds)
