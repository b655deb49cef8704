# Mock nodes and a client that is easy to watch, which the bridge's tests use too.
add_library(adit_test_pool STATIC conversation.cpp mock_nodes.cpp rig.cpp)
compile_as_test(adit_test_pool)
target_link_libraries(adit_test_pool PUBLIC adit_pool adit_cpu adit_test_wire)

adit_tests(pool
    SOURCES relay.cpp
            chains_test.cpp cryptonote_test.cpp daemon_test.cpp detection_test.cpp dialect_test.cpp end_to_end_test.cpp
            failover_test.cpp fault_test.cpp handshake_test.cpp health_test.cpp http_test.cpp login_test.cpp
            limits_test.cpp nodes_test.cpp quirks_test.cpp route_test.cpp siblings_test.cpp transcript_test.cpp
            url_test.cpp
    USES adit_server adit_engine adit_test_pool)
target_compile_definitions(pool_tests PRIVATE ADIT_TRANSCRIPTS="${CMAKE_CURRENT_SOURCE_DIR}/transcripts")

adit_fuzzer(dialect SOURCES dialect_fuzzer.cpp USES adit_pool SEEDS transcripts)
adit_fuzzer(url SOURCES url_fuzzer.cpp USES adit_pool SEEDS url_seeds)
