// The four hashes that end CryptoNight, each for exactly the 200 bytes of a Keccak state. They are a thousandth of a
// hash's work, so they are written to be short and to compile quickly.

FUNCTION u64 swap_bytes64(u64 x) {
    return join_words(swap_bytes(high_word(x)), swap_bytes(low_word(x)));
}

// Lane i of the message, followed by the byte 0x80 and zeros.
FUNCTION u64 padded_lane(const u64* message, u32 i) {
    return i < 25 ? message[i] : i == 25 ? 0x80 : 0;
}

// BLAKE-256

CONSTANT u32 blake_start[8] = BLAKE_START;
CONSTANT u32 blake_pi[16] = BLAKE_PI;
CONSTANT u8 blake_order[10 * 16] = BLAKE_ORDER;

FUNCTION void blake_round(u32* v, const u32* m, u32 round) {
    UNROLL for (u32 i = 0; i < 8; ++i) {
        const u32 slant = i / 4;  // Four columns, then four diagonals.
        const u32 a = i % 4, b = 4 + (i + slant) % 4, c = 8 + (i + 2 * slant) % 4, d = 12 + (i + 3 * slant) % 4;
        UNROLL for (u32 side = 0; side < 2; ++side) {
            const u32 pair = round % 10 * 16 + 2 * i;
            v[a] += v[b] + (m[blake_order[pair + side]] ^ blake_pi[blake_order[pair + 1 - side]]);
            v[d] = rotr32(v[d] ^ v[a], side == 0 ? 16 : 8);
            v[c] += v[d];
            v[b] = rotr32(v[b] ^ v[c], side == 0 ? 12 : 7);
        }
    }
}

FUNCTION void blake256(u64* digest, const u64* message) {
    u32 h[8], m[16], v[16];
    UNROLL for (u32 i = 0; i < 8; ++i) h[i] = blake_start[i];
    KEEP_LOOP for (u32 block = 0; block < 4; ++block) {
        UNROLL for (u32 i = 0; i < 8; ++i) {
            const u64 lane = padded_lane(message, 8 * block + i);
            m[2 * i] = swap_bytes(low_word(lane));
            m[2 * i + 1] = swap_bytes(high_word(lane));
            v[i] = h[i];
            v[8 + i] = blake_pi[i];
        }
        if (block == 3) {
            m[13] = 1;
            m[15] = 1600;
        }
        const u32 bits = block == 3 ? 1600 : 512 * (block + 1);
        v[12] ^= bits;
        v[13] ^= bits;
        KEEP_LOOP for (u32 round = 0; round < 14; ++round) blake_round(v, m, round);
        UNROLL for (u32 i = 0; i < 8; ++i) h[i] ^= v[i] ^ v[8 + i];
    }
    UNROLL for (u32 i = 0; i < 4; ++i) digest[i] = join_words(swap_bytes(h[2 * i]), swap_bytes(h[2 * i + 1]));
}

// Groestl-256. A lane is a column of the state, with row 0 in its lowest byte.

// Each byte times 2 in AES's field.
FUNCTION u64 double_bytes(u64 x) {
    return (x & 0x7f7f7f7f7f7f7f7f) << 1 ^ (x >> 7 & 0x0101010101010101) * 0x1b;
}

FUNCTION u64 groestl_mix(u64 column) {
    u64 y[8];
    UNROLL for (u32 i = 0; i < 8; ++i) y[i] = rotl64(column, 64 - 8 * i);
    // The multipliers 2 2 3 4 5 3 5 7, bit by bit.
    const u64 ones = y[2] ^ y[4] ^ y[5] ^ y[6] ^ y[7];
    const u64 twos = y[0] ^ y[1] ^ y[2] ^ y[5] ^ y[7];
    const u64 fours = y[3] ^ y[4] ^ y[6] ^ y[7];
    return ones ^ double_bytes(twos ^ double_bytes(fours));
}

FUNCTION void groestl_permute(u64* x, bool is_q, Aes aes) {
    const u32 shifts = is_q ? 0x64207531 : 0x76543210;  // Row 0's is the lowest digit.
    KEEP_LOOP for (u32 round = 0; round < 10; ++round) {
        u64 keyed[8];
        UNROLL for (u32 i = 0; i < 8; ++i) keyed[i] =
            is_q ? ~x[i] ^ (u64)(16 * i ^ round) << 56 : x[i] ^ (16 * i ^ round);
        KEEP_LOOP for (u32 i = 0; i < 8; ++i) {
            u64 column = 0;
            UNROLL for (u32 row = 0; row < 8; ++row) {
                const u32 byte = (u32)(keyed[(i + (shifts >> 4 * row)) % 8] >> 8 * row);
                column |= (u64)(aes_lookup(aes, byte, 0) >> 8 & 0xff) << 8 * row;
            }
            x[i] = groestl_mix(column);
        }
    }
}

FUNCTION void groestl256(u64* digest, const u64* message, Aes aes) {
    u64 h[8] = {0, 0, 0, 0, 0, 0, 0, (u64)1 << 48}, p[8], q[8];
    // The output transform is a fifth step with an empty block and no Q.
    KEEP_LOOP for (u32 block = 0; block < 5; ++block) {
        UNROLL for (u32 i = 0; i < 8; ++i) {
            q[i] = block == 3 && i == 7 ? swap_bytes64(4) : padded_lane(message, 8 * block + i);
            p[i] = h[i] ^ q[i];
        }
        groestl_permute(p, false, aes);
        if (block < 4) groestl_permute(q, true, aes);
        UNROLL for (u32 i = 0; i < 8; ++i) h[i] ^= p[i] ^ q[i];
    }
    UNROLL for (u32 i = 0; i < 4; ++i) digest[i] = h[4 + i];
}

// JH-256. Its 128-bit word i is lanes 2i and 2i + 1.

CONSTANT u64 jh_constants[42 * 4] = JH_CONSTANTS;
CONSTANT u64 jh_swap_masks[6] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};

// x[0], x[4], x[8] and x[12] hold the four bits of 64 elements, and k selects each element's box.
FUNCTION void jh_boxes(u64* x, u64 k) {
    u64 a = x[0], b = x[4], c = x[8], d = ~x[12];
    a ^= ~c & k;
    k ^= a & b;
    a ^= c & d;
    d ^= ~b & c;
    b ^= a & c;
    c ^= a & ~d;
    a ^= b | d;
    d ^= b & c;
    x[0] = a;
    x[4] = b ^ (k & a);
    x[8] = c ^ k;
    x[12] = d;
}

FUNCTION void jh_round(u64* x, u32 round) {
    UNROLL for (u32 i = 0; i < 4; ++i) jh_boxes(x + i, jh_constants[4 * round + i]);
    UNROLL for (u32 i = 0; i < 2; ++i) {
        u64* w = x + i;
        w[2] ^= w[4];
        w[6] ^= w[8];
        w[10] ^= w[12] ^ w[0];
        w[14] ^= w[0];
        w[0] ^= w[6];
        w[4] ^= w[10];
        w[8] ^= w[14] ^ w[2];
        w[12] ^= w[2];
    }
    const u32 level = round % 7;
    UNROLL for (u32 i = 2; i < 16; i += 4) {
        const u64 low = x[i], high = x[i + 1];
        if (level == 6) {
            x[i] = high;
            x[i + 1] = low;
        } else {
            const u64 mask = jh_swap_masks[level];
            x[i] = (low & mask) << (1 << level) | (low >> (1 << level) & mask);
            x[i + 1] = (high & mask) << (1 << level) | (high >> (1 << level) & mask);
        }
    }
}

FUNCTION void jh256(u64* digest, const u64* message) {
    u64 x[16], m[8];
    UNROLL for (u32 i = 0; i < 16; ++i) x[i] = i == 0 ? 1 : 0;
    // A block of zeros comes before the message's five.
    KEEP_LOOP for (u32 block = 0; block < 6; ++block) {
        UNROLL for (u32 i = 0; i < 8; ++i) {
            m[i] = block == 0 ? 0 : block == 5 && i == 7 ? swap_bytes64(1600) : padded_lane(message, 8 * block - 8 + i);
            x[i] ^= m[i];
        }
        KEEP_LOOP for (u32 round = 0; round < 42; ++round) jh_round(x, round);
        UNROLL for (u32 i = 0; i < 8; ++i) x[8 + i] ^= m[i];
    }
    UNROLL for (u32 i = 0; i < 4; ++i) digest[i] = x[12 + i];
}

// Skein-512-256

CONSTANT u64 skein_start[8] = SKEIN_START;

FUNCTION void threefish_inject(u64* v, const u64* key, const u64* tweak, u32 s) {
    UNROLL for (u32 i = 0; i < 8; ++i) v[i] += key[(s + i) % 9];
    v[5] += tweak[s % 3];
    v[6] += tweak[(s + 1) % 3];
    v[7] += s;
}

FUNCTION void threefish(u64* v, const u64* key, const u64* tweak) {
    const u32 turns[8 * 4] = SKEIN_TURNS;
    KEEP_LOOP for (u32 s = 0; s < 18; s += 2) {
        UNROLL for (u32 round = 0; round < 8; ++round) {
            if (round % 4 == 0) threefish_inject(v, key, tweak, s + round / 4);
            u64 mixed[8];
            UNROLL for (u32 j = 0; j < 4; ++j) {
                mixed[2 * j] = v[2 * j] + v[2 * j + 1];
                mixed[2 * j + 1] = rotl64(v[2 * j + 1], turns[4 * round + j]) ^ mixed[2 * j];
            }
            UNROLL for (u32 i = 0; i < 8; ++i) v[i] = mixed[0x30567412 >> 4 * i & 7];
        }
    }
    threefish_inject(v, key, tweak, 18);
}

FUNCTION void skein256(u64* digest, const u64* message) {
    u64 h[9], m[8], v[8];
    UNROLL for (u32 i = 0; i < 8; ++i) h[i] = skein_start[i];
    // The message's four blocks, then the output block.
    KEEP_LOOP for (u32 block = 0; block < 5; ++block) {
        const u64 bytes = block < 3 ? 64 * (block + 1) : block == 3 ? 200 : 8;
        const u64 flags = (u64)((block < 4 ? 48 : 63) | (block % 4 == 0 ? 0x40 : 0) | (block >= 3 ? 0x80 : 0)) << 56;
        const u64 tweak[3] = {bytes, flags, bytes ^ flags};
        h[8] = 0x1bd11bdaa9fc1a22;
        UNROLL for (u32 i = 0; i < 8; ++i) {
            v[i] = m[i] = 8 * block + i < 25 ? message[8 * block + i] : 0;
            h[8] ^= h[i];
        }
        threefish(v, h, tweak);
        UNROLL for (u32 i = 0; i < 8; ++i) h[i] = v[i] ^ m[i];
    }
    UNROLL for (u32 i = 0; i < 4; ++i) digest[i] = h[i];
}
