adit_layer(algo
    SOURCES algorithm.cpp names.cpp work.cpp
            ethash/cache_store.cpp ethash/epoch.cpp ethash/hashimoto.cpp ethash/light_cache.cpp
    USES adit_hash)
