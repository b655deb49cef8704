// The polynomial as a matrix product on tensor cores. gpu/octopus/product.cpp makes the tables.
//
// Lane 4 g + t has drawn the terms 32 j + 4 g + t. So the polynomial is the sum of x to the power 4 g times 8 short
// ones, which all have the powers 32 j + t. Those 8 are the columns of the right-hand matrix, and every lane already
// holds the part of it that the tensor cores want from that lane. The left-hand matrix has the powers of 16 points at a
// time. Each number is three bytes, so a product takes nine.

#ifndef multiply_bytes  // The tests imitate it on a CPU.
// c += a times b, for 16 by 32 and 32 by 8 bytes that the warp holds.
FUNCTION void multiply_bytes(u32* c, u32x4 a, u32 b0, u32 b1) {
#if NVIDIA_SM >= 80
    asm volatile(
        "mma.sync.aligned.m16n8k32.row.col.s32.u8.u8.s32"
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3])
        : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b0), "r"(b1));
#else
    UNROLL for (u32 i = 0; i < 4; ++i) {
        asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.u8.u8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
                     : "+r"(c[i % 2 * 2]), "+r"(c[i % 2 * 2 + 1])
                     : "r"(word_of(a, i)), "r"(i < 2 ? b0 : b1));
    }
#endif
}
#endif

// Byte `n` of each of four words.
FUNCTION u32 gather_bytes(const u32* words, u32 n) {
    u32 bytes = 0;
    UNROLL for (u32 i = 0; i < 4; ++i) bytes |= (words[i] >> 8 * n & 0xff) << 8 * i;
    return bytes;
}

// What this lane's two columns add to the value at the point of `row`, in 23 bits. `sums[n]` counts 256 to the power n
// times. `factors` has each column's power of x, and that times 2^16; both are times 2^32, which the last line
// takes out again.
FUNCTION u32 combine(const u32 (*sums)[4], u32 row, u32x4 factors) {
    u64 total = 0;
    UNROLL for (u32 column = 0; column < 2; ++column) {
        // With 128 terms, and 4 bits in each third byte, neither of these passes 32 bits.
        const u32 i = 2 * row + column;
        const u32 low = sums[0][i] + sums[1][i] * 0x100;
        const u32 high = sums[2][i] + sums[3][i] * 0x100 + sums[4][i] * 0x10000;
        total += (u64)low * word_of(factors, 2 * column) + (u64)high * word_of(factors, 2 * column + 1);
    }
    return high_word(total + (u64)(low_word(total) * MINUS_PRIME_INVERSE) * PRIME);
}

// Gives each of SHARERS neighbouring warps the `bytes` of all their coefficients, by byte and by four values of j.
FUNCTION void share_coefficients(u32 (*bytes)[3][8], const u32* coefficients, LOCAL Warp* warp, LOCAL Warp* sharers) {
    UNROLL for (u32 i = 0; i < 3 * 8; ++i) bytes[0][i / 8][i % 8] = gather_bytes(coefficients + i % 8 * 4, i / 8);
    if (SHARERS == 1) return;
    UNROLL for (u32 i = 0; i < 6; ++i) warp->by_lane[i][warp_lane()] = block_at(bytes[0][i / 2], i % 2);
    sync_local();
    UNROLL for (u32 i = 0; i < SHARERS * 6; ++i) {
        set_block(bytes[i / 6][i / 2 % 3], i % 2, sharers[i / 6].by_lane[i % 6][warp_lane()]);
    }
    sync_local();
}

// The sharers take turns with the points, so that what one reads of the tables serves all their polynomials.
FUNCTION void evaluate(const u32* coefficients, GLOBAL const u32x4* tables, LOCAL Warp* warp) {
    const u32 place = local_id() / 32 % SHARERS;
    LOCAL Warp* sharers = warp - place;
    u32 bytes[SHARERS][3][8];
    share_coefficients(bytes, coefficients, warp, sharers);

    // The warps of a group read the same tables at about the same time, so most reads end in the first-level cache.
    KEEP_LOOP for (u32 r = place; r < 32; r += SHARERS) {
        KEEP_LOOP for (u32 tile = 0; tile < 2; ++tile) {
            GLOBAL const u32x4* own = tables + (2 * r + tile) * 14 * 32 + warp_lane();
            u32 sums[SHARERS][5][4];
            UNROLL for (u32 i = 0; i < SHARERS * 5 * 4; ++i) sums[i / 20][i / 4 % 5][i % 4] = 0;
            UNROLL for (u32 i = 0; i < 4 * 3; ++i) {
                const u32x4 powers = own[32 * i];
                UNROLL for (u32 n = 0; n < SHARERS * 3; ++n) {
                    const u32* b = bytes[n / 3][n % 3] + i / 3 * 2;
                    multiply_bytes(sums[n / 3][i % 3 + n % 3], powers, b[0], b[1]);
                }
            }
            UNROLL for (u32 i = 0; i < SHARERS * 2; ++i) {
                warp->kept.spare.word[i / 2 * 128 + tile * 64 + i % 2 * 32 + warp_lane()] =
                    combine(sums[i / 2], i % 2, own[32 * (12 + i % 2)]);
            }
        }
        sync_warp();
        UNROLL for (u32 n = 0; n < SHARERS; ++n) {
            const u32x4 parts = warp->kept.spare.block[32 * n + warp_lane()];
            keep_value(r, (parts.x + parts.y + parts.z + parts.w) % PRIME, sharers + n);
        }
        sync_warp();
    }
    if (SHARERS > 1) sync_local();
}
