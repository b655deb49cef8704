// The table holds each entry as a number of 8 words, the lowest first.

// Turns such a number into its big-endian bytes, and back.
FUNCTION void reverse_bytes(u32* to, const u32* from) {
    UNROLL for (u32 i = 0; i < 8; ++i) to[i] = swap_bytes(from[7 - i]);
}

// The message is the index, the height and the numbers below PAD_NUMBERS. Those are big-endian and small, so as words
// of BLAKE2b their low halves are zero, and the last of them is alone in its block.
FUNCTION void compute_entry(u32* entry, u32 index, u32 height) {
    u64 h[8], m[16];
    blake2b_begin(h);
    m[0] = join_words(swap_bytes(index), swap_bytes(height));
    KEEP_LOOP for (u32 first = 0; first <= PAD_NUMBERS; first += 16) {
        const bool is_last = first == PAD_NUMBERS;
        const u32 base = swap_bytes(first);
        UNROLL for (u32 i = 1; i < 16; ++i) m[i] = (u64)(is_last ? 0 : base | (i - 1) << 24) << 32;
        blake2b_compress(h, m, 8 * first + (is_last ? 8 : 128), is_last, true);
        m[0] = (u64)(base | 15 << 24) << 32;
    }
    u32 digest[8];
    blake2b_end(digest, h);
    reverse_bytes(entry, digest);
    entry[7] &= 0x00ffffff;
}
