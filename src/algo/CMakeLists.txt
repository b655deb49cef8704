adit_layer(algo
    SOURCES algorithm.cpp fault.cpp names.cpp reference.cpp work.cpp
            cryptonight/gpu_loop.cpp cryptonight/main_loop.cpp cryptonight/program.cpp cryptonight/reference.cpp
            ethash/cache_store.cpp ethash/epoch.cpp ethash/hashimoto.cpp ethash/light_cache.cpp
            kawpow/program.cpp kawpow/reference.cpp
    USES adit_hash)
