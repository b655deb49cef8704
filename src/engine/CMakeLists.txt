adit_layer(engine SOURCES engine.cpp hit_checker.cpp meter.cpp nonces.cpp worker.cpp USES adit_search)
