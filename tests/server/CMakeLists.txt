adit_tests(server SOURCES server_test.cpp USES adit_server adit_test_wire)
