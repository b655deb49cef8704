adit_layer(judge SOURCES cache_builder.cpp card_hasher.cpp checker_pool.cpp judge.cpp share_text.cpp USES adit_cpu)
