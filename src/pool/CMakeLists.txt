adit_layer(pool
    SOURCES channel.cpp client.cpp link.cpp rotation.cpp secret.cpp session.cpp settings.cpp share_book.cpp url.cpp
            dialects/cryptonote.cpp dialects/daemon.cpp dialects/dialect.cpp dialects/eth_proxy.cpp
            dialects/ethereum_stratum2.cpp dialects/fields.cpp dialects/stratum.cpp
    USES adit_algo adit_net)
