adit_tests(hash SOURCES aes_test.cpp digests_test.cpp USES adit_hash)
