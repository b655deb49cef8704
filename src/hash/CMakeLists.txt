adit_layer(hash SOURCES keccak.cpp USES adit_core)
