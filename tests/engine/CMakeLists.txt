adit_tests(engine SOURCES engine_test.cpp meter_test.cpp nonces_test.cpp USES adit_engine)
