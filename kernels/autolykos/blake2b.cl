// BLAKE2b with a digest of 32 bytes.

CONSTANT u8 order[10 * 16] = BLAKE_ORDER;
CONSTANT u8 quads[8 * 4] = BLAKE_QUADS;

// BLAKE2b keeps the logic unit of NVIDIA's cards busy and leaves their multiplier idle. A table is nothing but BLAKE2b,
// so there these two move a fifth of the work over. A multiply-add that widens would take more, but holds up both.

// a + (high << 32)
FUNCTION u64 add_high_word(u64 a, u32 high) {
#if NVIDIA_SM >= 70
    u32 one;
    asm("mov.u32 %0, %%nctaid.y;" : "=r"(one));  // The assembler would turn a product with a literal 1 into a sum.
    return join_words(low_word(a), high * one + high_word(a));
#else
    return a + ((u64)high << 32);
#endif
}

FUNCTION u64 rotr64_by_24(u64 x) {
    if (NVIDIA_SM < 70) return rotl64(x, 40);
    const u32 low = low_word(x), high = high_word(x);
    return join_words(scaled_byte(low, 3, 1, high << 8), scaled_byte(high, 3, 1, low << 8));
}

FUNCTION void blake2b_begin(u64* h) {
    const u64 initial[8] = BLAKE2B_INITIAL_STATE;
    UNROLL for (u32 i = 0; i < 8; ++i) h[i] = initial[i];
}

FUNCTION void blake2b_round(u64* v, const u64* m, u32 round, bool is_padding) {
    UNROLL for (u32 i = 0; i < 16; ++i) {
        const u32 a = quads[i / 2 * 4], b = quads[i / 2 * 4 + 1], c = quads[i / 2 * 4 + 2], d = quads[i / 2 * 4 + 3];
        const u32 n = order[round % 10 * 16 + i];
        v[a] = (is_padding && n != 0 ? add_high_word(v[a], high_word(m[n])) : v[a] + m[n]) + v[b];
        v[d] = rotl64(v[d] ^ v[a], i % 2 == 0 ? 32 : 48);
        v[c] += v[d];
        v[b] = is_padding && i % 2 == 0 ? rotr64_by_24(v[b] ^ v[c]) : rotl64(v[b] ^ v[c], i % 2 == 0 ? 40 : 1);
    }
}

FUNCTION void blake2b_rounds(u64* v, const u64* m, u32 first, bool is_padding) {
    blake2b_round(v, m, first, is_padding);
    blake2b_round(v, m, first + 1, is_padding);
    blake2b_round(v, m, first + 2, is_padding);
}

// Compresses the block `m`, with which the message has `bytes` so far. In a block that `is_padding`, only the first
// word has a low half.
FUNCTION void blake2b_compress(u64* h, const u64* m, u32 bytes, bool is_last, bool is_padding) {
    const u64 iv[8] = BLAKE2B_IV;
    u64 v[16];
    UNROLL for (u32 i = 0; i < 8; ++i) {
        v[i] = h[i];
        v[8 + i] = iv[i];
    }
    v[12] ^= bytes;
    if (is_last) v[14] = ~v[14];
#if UNROLLS_ROUNDS
    // Intel's compiler would not unroll a loop of this size.
    blake2b_rounds(v, m, 0, is_padding);
    blake2b_rounds(v, m, 3, is_padding);
    blake2b_rounds(v, m, 6, is_padding);
    blake2b_rounds(v, m, 9, is_padding);
#else
    KEEP_LOOP for (u32 round = 0; round < 12; ++round) blake2b_round(v, m, round, is_padding);
#endif
    UNROLL for (u32 i = 0; i < 8; ++i) h[i] ^= v[i] ^ v[8 + i];
}

FUNCTION void blake2b_end(u32* digest, const u64* h) {
    UNROLL for (u32 i = 0; i < 8; ++i) digest[i] = i % 2 == 0 ? low_word(h[i / 2]) : high_word(h[i / 2]);
}

// The digest of a message of one block. `message` has zeros after its `bytes`, up to a multiple of 8.
FUNCTION void blake2b_short(u32* digest, const u32* message, u32 bytes) {
    u64 h[8], m[16];
    UNROLL for (u32 i = 0; i < 16; ++i) m[i] = 8 * i < bytes ? join_words(message[2 * i], message[2 * i + 1]) : 0;
    blake2b_begin(h);
    blake2b_compress(h, m, bytes, true, false);
    blake2b_end(digest, h);
}
