adit_layer(server
    SOURCES difficulty.cpp made_up_jobs.cpp miner_link.cpp node_jobs.cpp offers.cpp referee.cpp rounds.cpp server.cpp
            service.cpp share_queue.cpp stratum_service.cpp workers.cpp
            conflux_service.cpp cryptonote_service.cpp ergo_service.cpp ethash_services.cpp iron_fish_service.cpp
            karlsen_service.cpp
    USES adit_judge adit_pool)
