adit_layer(hash SOURCES aes.cpp blake.cpp groestl.cpp jh.cpp keccak.cpp skein.cpp USES adit_core)
