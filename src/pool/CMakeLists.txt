adit_layer(pool
    SOURCES client.cpp health.cpp http_channel.cpp http_lane.cpp line_channel.cpp link.cpp rotation.cpp secret.cpp
            session.cpp settings.cpp share_book.cpp url.cpp
            dialects/cryptonote.cpp dialects/daemon.cpp dialects/dialect.cpp dialects/eth_proxy.cpp
            dialects/ethereum_stratum2.cpp dialects/fields.cpp dialects/job_epoch.cpp dialects/stratum.cpp
    USES adit_algo adit_net)
