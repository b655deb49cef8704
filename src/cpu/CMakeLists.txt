adit_layer(cpu
    SOURCES blake2b_batch.cpp family.cpp features.cpp host.cpp keccak_batch.cpp partial_table.cpp processor.cpp
            table_searcher.cpp threaded_searcher.cpp verifier.cpp
            autolykos/hasher.cpp autolykos/table.cpp ethash/dataset.cpp ethash/hasher.cpp fishhash/hasher.cpp
            octopus/hasher.cpp progpow/hasher.cpp
            cryptonight/aes_loop.cpp cryptonight/aes_text.cpp cryptonight/compiled_program.cpp
            cryptonight/hasher.cpp cryptonight/interleave.cpp cryptonight/searcher.cpp cryptonight/vector_gpu.cpp
    USES adit_search)
# Wide vectors pass only between functions that are compiled for the same instruction set, so their ABI does not matter.
target_compile_options(adit_cpu PRIVATE -Wno-psabi)
# Xbyak includes windows.h, whose macros must not reach other files.
set_source_files_properties(cryptonight/compiled_program.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A square root is then one instruction.
target_compile_options(adit_cpu PRIVATE -fno-math-errno)
