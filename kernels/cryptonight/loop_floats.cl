// cn/gpu's main loop. A step is one iteration, which updates a 64-byte line through 64 cells of float arithmetic.
//
// A hash has 16 lanes. Lane 4g + t computes the four cells of row g and column t side by side, which gives the
// scheduler independent chains, and it reads and writes word 4g + t of every line.

// A sub-group of 16 on Intel's cards has registers for only one of the cells at a time.
#ifdef EXCHANGE_INTEL_SUB_GROUP
#define CELLS 1
#else
#define CELLS 4
#endif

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

typedef struct {
    float v[4];  // The inputs.
    float carry, c;
    float f, h;  // The last two terms.
    u32 zero;
} Cell;

// (x & keep) | set. Cards do that in one instruction unless both are literals, so `set` is hidden from the compiler.
FUNCTION float with_bits(float x, u32 keep, u32 set, const Cell* cell) {
    return as_float(keep_and_set(as_uint(x), keep, set >> cell->zero));
}

FUNCTION float term(float squared, float factor, const Cell* cell) {
    const float product = squared * cell->c;
    return with_bits(factor * (product * product), 0xfeffffff, 0x00800000, cell);
}

FUNCTION void advance(Cell* cell) {
    cell->c = ((cell->c + cell->carry) + 0.734375f) + with_bits(cell->f + cell->h, 0x807fffff, 0x40000000, cell);
}

// One of a cell's four fractions. The cell must advance before the next.
FUNCTION void cell_fraction(float* numerator, float* denominator, Cell* cell) {
    float upper, lower;
    UNROLL for (u32 i = 0; i < 8; ++i) {
        if (i != 0) advance(cell);
        // Four rotations of the inputs, then four of their reverse.
        const u32 first = i < 4 ? i : 7 - i, step = i < 4 ? 1 : 3;
        cell->f = term(cell->v[first], cell->v[(first + step) % 4] + cell->c, cell);
        cell->h = term(cell->v[(first + 2) % 4], cell->v[(first + 3 * step) % 4] - cell->c, cell);
        upper = i == 0 ? cell->f : upper + cell->f;  // A term is never zero, so 0 + f is f.
        lower = i == 0 ? cell->h : lower + cell->h;
    }
    *numerator = upper;
    *denominator = with_bits(lower, 0xff7fffff, 0x40000000, cell);
}

// Correctly rounded quotients, one for each cell.
FUNCTION void divide_all(float* quotient, const float* numerator, const float* denominator) {
#if NVIDIA_SM
    // The compiler's own steps, with one test for all where it makes a branch for each. They are exact unless
    // something overflows or underflows. Here a numerator is below 2^114 and a denominator at least 2, which leaves
    // only the case of a tiny quotient.
    bool exact = true;
    UNROLL for (u32 i = 0; i < CELLS; ++i) {
        float inverse;
        asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(denominator[i]));
        inverse = fma(inverse, fma(-denominator[i], inverse, 1.0f), inverse);
        const float estimate = numerator[i] * inverse;
        quotient[i] = fma(fma(-denominator[i], estimate, numerator[i]), inverse, estimate);
        exact &= fabs(estimate) > 0x1p-60f;
    }
    if (exact) return;
#endif
    UNROLL for (u32 i = 0; i < CELLS; ++i) {
        quotient[i] = DIVIDES_EXACTLY ? numerator[i] / denominator[i]
                                      : round_quotient(numerator[i], denominator[i], 1.0f / denominator[i]);
    }
}

// For each cell, the sum of its fractions. The passes stay a loop, which fits the instruction cache.
FUNCTION void sum_fractions(float* total, Cell* cells) {
    UNROLL for (u32 n = 0; n < CELLS; ++n) total[n] = 0.0f;
    KEEP_LOOP for (u32 pass = 0;; ++pass) {
        float numerator[CELLS], denominator[CELLS], quotient[CELLS];
        // Intel's compiler does not unroll a loop this long, and would then keep the cells in memory.
        cell_fraction(&numerator[0], &denominator[0], &cells[0]);
#if CELLS == 4
        cell_fraction(&numerator[1], &denominator[1], &cells[1]);
        cell_fraction(&numerator[2], &denominator[2], &cells[2]);
        cell_fraction(&numerator[3], &denominator[3], &cells[3]);
#endif
        divide_all(quotient, numerator, denominator);
        UNROLL for (u32 n = 0; n < CELLS; ++n) total[n] += quotient[n];
        if (pass == 3) break;
        UNROLL for (u32 n = 0; n < CELLS; ++n) advance(&cells[n]);
    }
}

// The totals of this lane's four cells, whose inputs are in the team's line.
FUNCTION void run_cells(float* total, LOCAL const u32x4* line, u32 blocks, float start, u32x4 carry, u32 zero) {
    KEEP_LOOP for (u32 first = 0; first < 4; first += CELLS) {
        Cell cells[CELLS];
        UNROLL for (u32 i = 0; i < 4; ++i) {
            LOCAL const u32x4* place = line + (blocks >> (12 - 4 * i) & 3);
            const u32x4 block = CELLS == 4 ? *place : make_u32x4(((LOCAL const u32*)place)[first], 0, 0, 0);
            UNROLL for (u32 n = 0; n < CELLS; ++n) cells[n].v[i] = as_float(word_of(block, n));
        }
        UNROLL for (u32 n = 0; n < CELLS; ++n) {
            cells[n].carry = as_float(word_of(carry, first + n));
            cells[n].c = start;
            cells[n].zero = zero;
        }
        // The totals come in at the top, and move down.
        UNROLL for (u32 n = CELLS; n < 4; ++n) total[n - CELLS] = total[n];
        sum_fractions(total + 4 - CELLS, cells);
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
    const u32 zero = NVIDIA_SM ? 0 : end >> 31;

    u32 address = begin == 0 ? low_word(state->keccak[0]) >> 8 : state->loop.address;
    u32x4 carry = begin == 0 ? make_u32x4(0, 0, 0, 0) : state->loop.extra;
    KEEP_LOOP for (u32 i = begin; i < end; ++i) {
        GLOBAL u32* place = words + (address & MASK) / 4;
        const u32 old = *place;
        shared.line.word[local_id()] = as_uint((float)(i32)old);
        sync_team();

        float total[4] = {0};
        run_cells(total, shared.line.block + team / 4, blocks, start, carry, zero);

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
