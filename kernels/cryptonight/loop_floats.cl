// cn/gpu's main loop. A step is one iteration, which updates a 64-byte line through 64 cells of float arithmetic.
//
// A hash has 16 lanes. Lane 4g + t computes the four cells of row g and column t side by side, which gives the
// scheduler independent chains, and it reads and writes word 4g + t of every line.

// For each lane: the blocks that its cells read, one to a hex digit, and the value that they start from.
CONSTANT u32 cell_blocks[16] = {0x0123, 0x0231, 0x0312, 0x0321, 0x1023, 0x1230, 0x1302, 0x1320,
                                0x2103, 0x2031, 0x2310, 0x2301, 0x3120, 0x3201, 0x3012, 0x3021};
CONSTANT float cell_starts[16] = {1.34375f,   1.28125f,   1.359375f,  1.3671875f, 1.4296875f, 1.3984375f,
                                  1.3828125f, 1.3046875f, 1.4140625f, 1.2734375f, 1.2578125f, 1.2890625f,
                                  1.3203125f, 1.3515625f, 1.3359375f, 1.4609375f};

typedef union {
    u32 word[THREADS][4];
    u32x4 block[THREADS];
} ThreadBlocks;

typedef struct {
    ThreadWords line;
    ThreadBlocks results, words;      // Of each lane's cells.
    ThreadWords row_sums, row_words;  // Transposed: the four rows of a cell position are adjacent.
    ThreadWords carries, addresses;
} FloatShared;

FUNCTION float term(float squared, float factor, float c) {
    const float product = squared * c;
    return as_float(keep_and_set(as_uint(factor * (product * product)), 0xfeffffff, 0x00800000));
}

typedef struct {
    float v[4];  // The inputs.
    float carry, c;
    float f, h;  // The last two terms.
} Cell;

FUNCTION void advance(Cell* cell) {
    cell->c = ((cell->c + cell->carry) + 0.734375f) + pin(cell->f + cell->h);
}

// One of a cell's four fractions. The cell must advance before the next.
FUNCTION void cell_fraction(float* numerator, float* denominator, Cell* cell) {
    float upper, lower;
    UNROLL for (u32 i = 0; i < 8; ++i) {
        if (i != 0) advance(cell);
        // Four rotations of the inputs, then four of their reverse.
        const u32 first = i < 4 ? i : 7 - i, step = i < 4 ? 1 : 3;
        cell->f = term(cell->v[first], cell->v[(first + step) % 4] + cell->c, cell->c);
        cell->h = term(cell->v[(first + 2) % 4], cell->v[(first + 3 * step) % 4] - cell->c, cell->c);
        upper = i == 0 ? cell->f : upper + cell->f;  // A term is never zero, so 0 + f is f.
        lower = i == 0 ? cell->h : lower + cell->h;
    }
    *numerator = upper;
    *denominator = as_float(keep_and_set(as_uint(lower), 0xff7fffff, 0x40000000));
}

// Four correctly rounded quotients.
FUNCTION void divide_four(float* quotient, const float* numerator, const float* denominator) {
#if NVIDIA_SM
    // The compiler's own steps, with one test for the four where it makes a branch for each. They are exact unless
    // something overflows or underflows. Here a numerator is below 2^114 and a denominator at least 2, which leaves
    // only the case of a tiny quotient.
    bool exact = true;
    UNROLL for (u32 i = 0; i < 4; ++i) {
        float inverse;
        asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(denominator[i]));
        inverse = fma(inverse, fma(-denominator[i], inverse, 1.0f), inverse);
        const float estimate = numerator[i] * inverse;
        quotient[i] = fma(fma(-denominator[i], estimate, numerator[i]), inverse, estimate);
        exact &= fabs(estimate) > 0x1p-60f;
    }
    if (exact) return;
#endif
    UNROLL for (u32 i = 0; i < 4; ++i) quotient[i] = numerator[i] / denominator[i];
}

// For each of four cells, the sum of its fractions. The passes stay a loop, which fits the instruction cache.
FUNCTION void sum_fractions(float* total, Cell* cells) {
    UNROLL for (u32 n = 0; n < 4; ++n) total[n] = 0.0f;
    KEEP_LOOP for (u32 pass = 0;; ++pass) {
        float numerator[4], denominator[4], quotient[4];
        UNROLL for (u32 n = 0; n < 4; ++n) cell_fraction(&numerator[n], &denominator[n], &cells[n]);
        divide_four(quotient, numerator, denominator);
        UNROLL for (u32 n = 0; n < 4; ++n) total[n] += quotient[n];
        if (pass == 3) break;
        UNROLL for (u32 n = 0; n < 4; ++n) advance(&cells[n]);
    }
}

FUNCTION float sum_of(u32x4 floats) {
    return (as_float(floats.x) + as_float(floats.y)) + (as_float(floats.z) + as_float(floats.w));
}

FUNCTION u32 xor_of(u32x4 words) {
    return words.x ^ words.y ^ words.z ^ words.w;
}

// Word `n` of the blocks of four threads from `first` on.
FUNCTION u32x4 column_of(LOCAL const ThreadBlocks* blocks, u32 first, u32 n) {
    return make_u32x4(blocks->word[first][n], blocks->word[first + 1][n], blocks->word[first + 2][n],
                      blocks->word[first + 3][n]);
}

KERNEL loop_floats(STAGE_PARAMETERS) {
    SHARED(FloatShared, shared);
    GLOBAL HashState* state = states + hash_id();
    GLOBAL u32* words = (GLOBAL u32*)own_pad() + lane_id();
    const u32 team = local_id() - lane_id(), row = lane_id() / 4, column = lane_id() % 4;
    const u32 blocks = cell_blocks[lane_id()];
    const float start = cell_starts[lane_id()];

    u32 address = begin == 0 ? low_word(state->keccak[0]) >> 8 : state->loop.address;
    u32x4 carry = begin == 0 ? make_u32x4(0, 0, 0, 0) : state->loop.extra;
    KEEP_LOOP for (u32 i = begin; i < end; ++i) {
        GLOBAL u32* place = words + (address & MASK) / 4;
        const u32 old = *place;
        shared.line.word[local_id()] = as_uint((float)(i32)old);
        sync_team();

        Cell cells[4];
        UNROLL for (u32 n = 0; n < 4; ++n) {
            const u32x4 block = shared.line.block[team / 4 + (blocks >> (12 - 4 * n) & 3)];
            UNROLL for (u32 cell = 0; cell < 4; ++cell) cells[cell].v[n] = as_float(word_of(block, cell));
            cells[n].carry = as_float(word_of(carry, n));
            cells[n].c = start;
        }
        float total[4];
        sum_fractions(total, cells);

        u32 z[4];
        UNROLL for (u32 cell = 0; cell < 4; ++cell) {
            total[cell] = pin(total[cell]);
            z[cell] = to_word(total[cell]);
        }
        shared.results.block[local_id()] =
            make_u32x4(as_uint(total[0]), as_uint(total[1]), as_uint(total[2]), as_uint(total[3]));
        shared.words.block[local_id()] =
            make_u32x4(funnel_right(z[0], z[1], 8 * column), funnel_right(z[1], z[2], 8 * column),
                       funnel_right(z[2], z[3], 8 * column), funnel_right(z[3], z[0], 8 * column));
        sync_team();

        // From here on `column` names a cell position: first sum it over a row's lanes, then over the rows.
        const u32 out = xor_of(column_of(&shared.words, team + 4 * row, column));
        *place = old ^ out;
        shared.row_words.word[team + 4 * column + row] = out;
        shared.row_sums.word[team + 4 * column + row] =
            as_uint(sum_of(column_of(&shared.results, team + 4 * row, column)));
        sync_team();

        const float sum = fabs(sum_of(shared.row_sums.block[team / 4 + column]));
        shared.carries.word[local_id()] = as_uint(sum * 0x1p-6f);
        shared.addresses.word[local_id()] = xor_of(shared.row_words.block[team / 4 + column]) ^ (u32)(sum * 0x1p24f);
        sync_team();
        carry = shared.carries.block[team / 4];
        address = xor_of(shared.addresses.block[team / 4]);
    }
    sync_group();  // Every lane has read the old state.
    if (lane_id() == 0) {
        state->loop.address = address;
        state->loop.extra = carry;
    }
}
