// BLAKE3 for messages of one chunk.

#define BLAKE3_FIRST 1
#define BLAKE3_LAST 10

CONSTANT u8 order[7 * 16] = BLAKE3_ORDER;
CONSTANT u8 quads[8 * 4] = BLAKE_QUADS;

// Compresses the block `m`, which has `bytes` before its padding. The first 8 words of `out` are the next chain.
FUNCTION void blake3_compress(u32* out, const u32* chain, const u32* m, u32 bytes, u32 flags) {
    const u32 iv[8] = BLAKE3_IV;
    u32 v[16];
    UNROLL for (u32 i = 0; i < 8; ++i) v[i] = chain[i];
    UNROLL for (u32 i = 0; i < 4; ++i) v[8 + i] = iv[i];
    v[12] = v[13] = 0;
    v[14] = bytes;
    v[15] = flags;
    UNROLL for (u32 round = 0; round < 7; ++round) {
        UNROLL for (u32 i = 0; i < 16; ++i) {
            const u32 a = quads[i / 2 * 4], b = quads[i / 2 * 4 + 1];
            const u32 c = quads[i / 2 * 4 + 2], d = quads[i / 2 * 4 + 3];
            v[a] += v[b] + m[order[16 * round + i]];
            v[d] = rotr32(v[d] ^ v[a], i % 2 == 0 ? 16 : 8);
            v[c] += v[d];
            v[b] = rotr32(v[b] ^ v[c], i % 2 == 0 ? 12 : 7);
        }
    }
    UNROLL for (u32 i = 0; i < 8; ++i) {
        out[8 + i] = v[8 + i] ^ chain[i];
        out[i] = v[i] ^ v[8 + i];
    }
}
