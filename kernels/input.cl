// What the kernels that search a dataset are given. gpu/dataset/launcher.cpp has the same layout.

#ifndef HEADER_WORDS
#define HEADER_WORDS 8
#endif

typedef struct {
    u32 header[HEADER_WORDS];
    u64 nonce;
} Input;

// Mining hashes the header of inputs[0] with `count` nonces from `first_nonce` on. With `listed` set, each thread has
// an input of its own instead. Hashes whose top 64 bits are at most `target` are reported.
#define SEARCH_PARAMETERS \
    GLOBAL Hits *hits, GLOBAL const Input *inputs, u32 listed, u64 first_nonce, u32 count, u64 target, TABLE_PARAMETERS

FUNCTION Input read_input(GLOBAL const Input* inputs, u32 listed, u64 first_nonce, u32 index, u32 count) {
    Input input = inputs[listed && index < count ? index : 0];
    if (!listed) input.nonce = first_nonce + index;
    return input;
}

// A tie is a hit: the host compares all 256 bits.
FUNCTION bool meets_target(const u32* hash, u64 target) {
#if HASH_IS_LITTLE_ENDIAN
    return join_words(hash[6], hash[7]) <= target;
#else
    return join_words(swap_bytes(hash[1]), swap_bytes(hash[0])) <= target;
#endif
}
