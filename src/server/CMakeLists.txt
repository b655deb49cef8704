adit_layer(server
    SOURCES cryptonote_service.cpp ethash_services.cpp rounds.cpp server.cpp service.cpp visitor.cpp
    USES adit_judge adit_net)
