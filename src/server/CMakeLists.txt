adit_layer(server
    SOURCES miner_link.cpp rounds.cpp server.cpp service.cpp stratum_service.cpp
            conflux_service.cpp cryptonote_service.cpp ergo_service.cpp ethash_services.cpp iron_fish_service.cpp
            karlsen_service.cpp
    USES adit_judge adit_net)
