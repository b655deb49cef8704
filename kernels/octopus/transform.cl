// The polynomial by number-theoretic transforms, for cards without tensor cores. gpu/octopus/transform.cpp makes the
// tables, and tells how five products with Hankel matrices give the values.
//
// A vector has 1,024 numbers, of which lane l holds those at 32 j + l. They are signed and not reduced: the prime
// leaves 11 bits of room, and every product brings a number back to about its size.

// The rows of the tables. Each matrix has three: the scale before it, and the odd and the even part of its spectrum.
#define TWIDDLES 0
#define TWIST 1
#define FIRST_MATRIX 2

// x times `factor`, modulo the prime: from a little below 0 to a little above the prime. The factor is the one nearest
// to zero, and has 20 bits.
FUNCTION i32 times(i32 x, i32 factor) {
    const i32 ratio = factor * 4161 + (factor * 97 >> 13);  // Of the factor to the prime, times 2^32.
    return (i32)((u32)x * (u32)factor - (u32)mul_hi_signed(x, ratio) * PRIME);
}

// Multiplies a vector by a row of the tables, number by number.
FUNCTION void scale(i32* v, GLOBAL const u32x4* tables, u32 row) {
    GLOBAL const u32x4* own = tables + 256 * row + warp_lane();
    UNROLL for (u32 i = 0; i < 8; ++i) {
        const u32x4 factors = own[32 * i];
        UNROLL for (u32 n = 0; n < 4; ++n) v[4 * i + n] = times(v[4 * i + n], (i32)word_of(factors, n));
    }
}

// A vector of products that waits, with three numbers in two words. Three plain ones would not fit the registers.
typedef struct {
    u32 word[22];
} Packed;

// With this added, a product has 21 bits and no sign.
#define PACKING_BIAS 0x40000

FUNCTION Packed pack(const i32* v) {
    Packed packed;
    UNROLL for (u32 i = 0; i < 11; ++i) {
        const u32 third = i < 10 ? (u32)v[22 + i] + PACKING_BIAS : 0;
        packed.word[2 * i] = (u32)v[2 * i] + PACKING_BIAS + (third << 21);
        packed.word[2 * i + 1] = (u32)v[2 * i + 1] + PACKING_BIAS + (third >> 11 << 21);
    }
    return packed;
}

FUNCTION i32 unpack(const Packed* packed, u32 j) {
    if (j < 22) return (i32)(packed->word[j] & 0x1fffff) - PACKING_BIAS;
    return (i32)((packed->word[2 * j - 43] >> 21 << 11) + (packed->word[2 * j - 44] >> 21)) - PACKING_BIAS;
}

FUNCTION void swap_with(i32* v, Packed* packed) {
    const Packed old = *packed;
    *packed = pack(v);
    UNROLL for (u32 j = 0; j < 32; ++j) v[j] = unpack(&old, j);
}

FUNCTION void add_packed(i32* v, const Packed* packed) {
    UNROLL for (u32 j = 0; j < 32; ++j) v[j] += unpack(packed, j);
}

// The transform of the 32 numbers that a lane holds.
FUNCTION void transform_lane(i32* v) {
    const u32 roots[16] = LANE_ROOTS;
    UNROLL for (u32 level = 0; level < 5; ++level) {
        UNROLL for (u32 i = 0; i < 16; ++i) {
            const u32 span = 16 >> level, low = i / span * 2 * span + i % span, power = i % span << level;
            const i32 difference = v[low] - v[low + span];
            v[low] += v[low + span];
            v[low + span] = power == 0 ? difference : times(difference, (i32)roots[power]);
        }
    }
    i32 in_order[32];
    UNROLL for (u32 j = 0; j < 32; ++j) in_order[j] = v[j >> 4 | (j >> 2 & 2) | (j & 4) | (j << 2 & 8) | (j << 4 & 16)];
    UNROLL for (u32 j = 0; j < 32; ++j) v[j] = in_order[j];
}

// Each row's blocks lie in another order, so that no two lanes want one bank. That order changes with `turn`, or the
// compiler would keep all addresses in registers.
FUNCTION void transpose(i32* v, u32 turn, LOCAL Warp* warp) {
    const u32 lane = warp_lane();
    sync_warp();
    UNROLL for (u32 j = 0; j < 32; ++j) warp->square.word[j][lane ^ 4 * turn ^ j % 8 * 4] = (u32)v[j];
    sync_warp();
    UNROLL for (u32 i = 0; i < 8; ++i) set_block((u32*)v, i, warp->square.block[lane][lane % 8 ^ turn ^ i]);
}

// A Hankel matrix is the sum of a negacyclic and a cyclic one. Each of those is its spectrum between two transforms,
// and the first has a twist before and after them. A transform is two of a lane's, with twiddles between them. So a
// matrix takes ten steps, which share one loop because compilers would otherwise keep whole rows in registers:
//
//   0 scale   1 twist   2 twiddles   3 odd spectrum   4 twiddles   5 twist   6 twiddles   7 even spectrum   8 twiddles
//
// From step 2 on, a lane's transform comes first, and step 9 adds the halves. The first matrix gives a vector that goes
// through the next two, and also through the last two. A last scale follows them.
FUNCTION void evaluate(const u32* coefficients, GLOBAL const u32x4* tables, LOCAL Warp* warp) {
    i32 v[32];
    UNROLL for (u32 j = 0; j < 32; ++j) v[j] = (i32)coefficients[j];
    Packed other_half = {{0}}, waiting = {{0}};
    KEEP_LOOP for (u32 turn = 0; turn <= 5 * 10; ++turn) {
        const u32 matrix = turn / 10, step = turn % 10;
        const bool has_twiddles = step >= 2 && step % 2 == 0;
        const u32 row = has_twiddles ? TWIDDLES : step % 4 == 1 ? TWIST : FIRST_MATRIX + 3 * matrix + (step + 1) / 4;
        if (step >= 2) transform_lane(v);
        if (step != 9) scale(v, tables, row);
        if (has_twiddles) transpose(v, step / 2, warp);
        if (step == 5) swap_with(v, &other_half);
        if (step == 9) add_packed(v, &other_half);
        if (turn == 30) swap_with(v, &waiting);
        if (step == 0) other_half = pack(v);
        if (turn == 10) waiting = other_half;
    }
    add_packed(v, &waiting);
    sync_warp();
    UNROLL for (u32 r = 0; r < 32; ++r) keep_value(r, ((u32)v[r] + 4 * PRIME) % PRIME, warp);
}
