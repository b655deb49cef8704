adit_layer(algo
    SOURCES algorithm.cpp cache_store.cpp coins.cpp fault.cpp names.cpp table.cpp work.cpp
            autolykos/reference.cpp autolykos/rules.cpp fishhash/reference.cpp fishhash/rules.cpp
            octopus/reference.cpp octopus/rules.cpp
            cryptonight/gpu_loop.cpp cryptonight/main_loop.cpp cryptonight/program.cpp cryptonight/reference.cpp
            cryptonight/rules.cpp
            ethash/epoch.cpp ethash/hashimoto.cpp ethash/light_cache.cpp ethash/rules.cpp
            progpow/program.cpp progpow/reference.cpp progpow/rows.cpp progpow/rules.cpp
    USES adit_hash)
