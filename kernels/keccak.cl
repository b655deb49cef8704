// Keccak-f[1600], or Keccak-f[800] where KECCAK_LANE_BITS is 32.

#if KECCAK_LANE_BITS == 32
typedef u32 KeccakLane;
#define KECCAK_ROUNDS 22
#define rotl_lane rotl32
#define xor3_lanes xor3
#else
typedef u64 KeccakLane;
#define KECCAK_ROUNDS 24
#define rotl_lane rotl64

FUNCTION u64 xor3_lanes(u64 a, u64 b, u64 c) {
    return join_words(xor3(low_word(a), low_word(b), low_word(c)), xor3(high_word(a), high_word(b), high_word(c)));
}
#endif

CONSTANT u64 keccak_round_constants[24] = KECCAK_ROUND_CONSTANTS;

FUNCTION void keccak_round(KeccakLane* a, u32 round) {
    const u32 rotations[25] = KECCAK_ROTATIONS;
    KeccakLane parity[5], turned[5], b[25];
    UNROLL for (u32 x = 0; x < 5; ++x) {
        parity[x] = xor3_lanes(xor3_lanes(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
        turned[x] = rotl_lane(parity[x], 1);
    }
    UNROLL for (u32 i = 0; i < 25; ++i) {
        const u32 x = i % 5, y = i / 5;
        const KeccakLane mixed = xor3_lanes(a[i], parity[(x + 4) % 5], turned[(x + 1) % 5]);
        b[y + 5 * ((2 * x + 3 * y) % 5)] = i == 0 ? mixed : rotl_lane(mixed, rotations[i]);
    }
    UNROLL for (u32 i = 0; i < 25; ++i) a[i] = b[i] ^ (~b[i / 5 * 5 + (i + 1) % 5] & b[i / 5 * 5 + (i + 2) % 5]);
    a[0] ^= (KeccakLane)keccak_round_constants[round];
}

// The first and last rounds stand outside the loop, where the compiler drops the work on lanes that start as
// constants or end unused. The rest stay a loop, which fits the instruction cache.
FUNCTION void keccak_permute(KeccakLane* state) {
    keccak_round(state, 0);
    KEEP_LOOP for (u32 round = 1; round < KECCAK_ROUNDS - 1; ++round) keccak_round(state, round);
    keccak_round(state, KECCAK_ROUNDS - 1);
}

#if KECCAK_LANE_BITS != 32
// Hashes the message in the first `length` lanes of `state`, at a rate of `rate` lanes. The digest replaces it.
FUNCTION void keccak_short(u64* state, u32 length, u32 rate) {
    UNROLL for (u32 i = 0; i < 25; ++i) {
        if (i >= length) state[i] = (i == length ? 1 : 0) | (i == rate - 1 ? 0x8000000000000000 : 0);
    }
    keccak_permute(state);
}

#define keccak256(state, length) keccak_short(state, length, 17)
#define keccak512(state, length) keccak_short(state, length, 9)
#endif
