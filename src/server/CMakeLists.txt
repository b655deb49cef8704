adit_layer(server
    SOURCES checker.cpp cryptonote_service.cpp ethash_services.cpp rounds.cpp server.cpp service.cpp visitor.cpp
    USES adit_algo adit_net)
