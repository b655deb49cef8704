adit_layer(hash SOURCES aes.cpp blake.cpp blake2b.cpp blake3.cpp groestl.cpp jh.cpp keccak.cpp skein.cpp USES adit_core)
