adit_layer(engine
    SOURCES engine.cpp health.cpp hits.cpp lifecycle.cpp meter.cpp next_table.cpp nonces.cpp probes.cpp tally.cpp
            thermostat.cpp watchdog.cpp worker.cpp worker_mining.cpp
    USES adit_judge adit_sensors)
