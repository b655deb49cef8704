// A warp's 32 nonces share a polynomial of 1,024 terms. Lane l draws the coefficients 32 j + l, and needs the values at
// the points 32 r + l. product.cl and transform.cl are two ways to get them:
//
//   evaluate(coefficients, tables, warp)  Leaves the values in `warp`. The host makes the `tables` for each job.

// Where a team passes words while it walks.
typedef union {
    u32x4 start[4][4];
    u32 word[64];
    u32x4 block[16];
} TeamRoom;

// A warp's shared memory. At 128 bytes for a thread, Turing and GCN still hold enough threads.
typedef union {
    struct {
        // The values have 20 bits.
        u16 low[32][32];
        u8 high[32][32];
        union {
            u32 word[256];
            u32x4 block[64];
            TeamRoom team[4];
        } spare;
    } kept;
    union {
        u32 word[32][32];
        u32x4 block[32][8];
    } square;
    u32x4 by_lane[8][32];
} Warp;

typedef struct {
    Warp warp[THREADS / 32];
} Warps;

FUNCTION u32 warp_lane() {
    return local_id() % 32;
}

FUNCTION void keep_value(u32 r, u32 value, LOCAL Warp* warp) {
    warp->kept.low[r][warp_lane()] = (u16)value;
    warp->kept.high[r][warp_lane()] = (u8)(value >> 16);
}

FUNCTION u32 kept_value(u32 r, LOCAL const Warp* warp) {
    return (u32)warp->kept.high[r][warp_lane()] * 0x10000 + warp->kept.low[r][warp_lane()];
}

FUNCTION void sip(u64* v) {
    v[0] += v[1];
    v[2] += v[3];
    v[1] = rotl64(v[1], 13) ^ v[0];
    v[3] = rotl64(v[3], 16) ^ v[2];
    v[0] = rotl64(v[0], 32);
    v[2] += v[1];
    v[0] += v[3];
    v[1] = rotl64(v[1], 17) ^ v[2];
    v[3] = rotl64(v[3], 21) ^ v[0];
    v[2] = rotl64(v[2], 32);
}

FUNCTION void draw_coefficients(u32* coefficients, GLOBAL const u32* header, u64 nonce) {
    u64 v[4];
    UNROLL for (u32 i = 0; i < 4; ++i) v[i] = join_words(header[2 * i], header[2 * i + 1]);
    v[3] ^= nonce;
    UNROLL for (u32 i = 0; i < 2; ++i) sip(v);
    v[0] ^= nonce;
    v[2] ^= 0xff;
    UNROLL for (u32 i = 0; i < 4; ++i) sip(v);
    UNROLL for (u32 j = 0; j < 32; ++j) {
        sip(v);
        coefficients[j] = low_word(v[0] ^ v[1] ^ v[2] ^ v[3]) % PRIME;
    }
}
