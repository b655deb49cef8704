adit_tests(engine
    SOURCES engine_test.cpp health_test.cpp lifecycle_test.cpp meter_test.cpp next_table_test.cpp nonces_test.cpp
            recovery_test.cpp thermostat_test.cpp
    USES adit_engine)
