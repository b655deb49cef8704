adit_layer(algo
    SOURCES algorithm.cpp cache_store.cpp fault.cpp names.cpp work.cpp
            cryptonight/gpu_loop.cpp cryptonight/main_loop.cpp cryptonight/program.cpp cryptonight/reference.cpp
            cryptonight/rules.cpp
            ethash/epoch.cpp ethash/hashimoto.cpp ethash/light_cache.cpp ethash/rules.cpp
            progpow/program.cpp progpow/reference.cpp progpow/rules.cpp
    USES adit_hash)
