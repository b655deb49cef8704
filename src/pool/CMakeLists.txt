adit_layer(pool
    SOURCES client.cpp courier.cpp errand.cpp health.cpp http_channel.cpp http_lane.cpp line_channel.cpp link.cpp
            rotation.cpp rpc_login.cpp secret.cpp session.cpp settings.cpp share_book.cpp url.cpp
            dialects/conflux.cpp dialects/cryptonote.cpp dialects/dialect.cpp dialects/ergo.cpp
            dialects/eth_proxy.cpp dialects/ethash_stratum.cpp dialects/ethereum_stratum2.cpp dialects/fields.cpp
            dialects/iron_fish.cpp dialects/job_shape.cpp dialects/karlsen.cpp dialects/kawpow.cpp
            dialects/siblings.cpp dialects/stratum.cpp
            nodes/coinbase.cpp nodes/cryptonote_block.cpp nodes/daemon.cpp nodes/ergo_node.cpp nodes/firo_node.cpp
            nodes/iron_fish_node.cpp nodes/node.cpp nodes/ravencoin_node.cpp nodes/template_node.cpp
    USES adit_algo adit_net)
