adit_layer(engine
    SOURCES engine.cpp health.cpp hit_checker.cpp meter.cpp next_table.cpp nonces.cpp probes.cpp watchdog.cpp worker.cpp
            worker_mining.cpp
    USES adit_judge adit_sensors)
