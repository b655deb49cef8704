// BLAKE2b with a digest of 32 bytes.

#ifndef ADDS_S
#define ADDS_S 0
#endif
#ifndef ADDS
#define ADDS 2
#endif

// a + b + (more << 32). NVIDIA's cards can take most of that on their multiplier, while the logic unit does the rest.
FUNCTION u64 add_aside(u64 a, u64 b, u32 more, u32 level) {
#if NVIDIA_SM >= 70
    if (ADDS < level) return a + b + ((u64)more << 32);
    u32 one, low = low_word(a), high = high_word(a);
    asm("mov.u32 %0, %%nctaid.y;" : "=r"(one));  // The assembler would turn a product with a literal 1 into a sum.
    asm("mad.lo.cc.u32 %0, %2, %3, %0; madc.hi.u32 %1, %2, %3, %1;" : "+r"(low), "+r"(high) : "r"(low_word(b)), "r"(one));
    if (ADDS == 4 && level == 2) { asm("mad.lo.u32 %0, %1, %2, %0;" : "+r"(high) : "r"(high_word(b)), "r"(one)); asm("mad.lo.u32 %0, %1, %2, %0;" : "+r"(high) : "r"(more), "r"(one)); return join_words(low, high); }
    return join_words(low, ADDS == 3 && level == 2 || level == 1 ? high_word(b) * one + high + more : high + high_word(b) + more);
#else
    return a + b + ((u64)more << 32);
#endif
}

FUNCTION void blake2b_begin(u64* h) {
    const u64 initial[8] = BLAKE2B_INITIAL_STATE;
    UNROLL for (u32 i = 0; i < 8; ++i) h[i] = initial[i];
}

// Compresses the block `m`, with which the message has `bytes` so far.
FUNCTION void blake2b_compress(u64* h, const u64* m, u32 bytes, bool is_last, bool is_padding) {
    const u64 iv[8] = BLAKE2B_IV;
    const u32 order[10 * 16] = BLAKE_ORDER, quads[8 * 4] = BLAKE_QUADS;
    u64 v[16];
    UNROLL for (u32 i = 0; i < 8; ++i) {
        v[i] = h[i];
        v[8 + i] = iv[i];
    }
    v[12] ^= bytes;
    if (is_last) v[14] = ~v[14];
    UNROLL for (u32 round = 0; round < 12; ++round) {
        UNROLL for (u32 i = 0; i < 16; ++i) {
            const u32 a = quads[i / 2 * 4], b = quads[i / 2 * 4 + 1];
            const u32 c = quads[i / 2 * 4 + 2], d = quads[i / 2 * 4 + 3];
            const u64 word = m[order[round % 10 * 16 + i]];
            v[a] = is_padding && order[round % 10 * 16 + i] != 0 ? add_aside(v[a], v[b], high_word(word), 2) : v[a] + v[b] + word;
            v[d] = rotl64(v[d] ^ v[a], i % 2 == 0 ? 32 : 48);
            v[c] = is_padding || ADDS_S ? add_aside(v[c], v[d], 0, 1) : v[c] + v[d];
            v[b] = rotl64(v[b] ^ v[c], i % 2 == 0 ? 40 : 1);
        }
    }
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
