adit_layer(server
    SOURCES cryptonote_service.cpp ethash_services.cpp miner_link.cpp rounds.cpp server.cpp service.cpp
    USES adit_judge adit_net)
