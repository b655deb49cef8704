// What fill and absorb share. A hash has 8 lanes, one for each block of a 128-byte row of its scratchpad.

#define ROWS (PAD_BYTES / 128)

typedef struct {
    AesShared aes;
#if HEAVY
    u32x4 blocks[THREADS];
#endif
} ScrambleShared;

typedef struct {
    Aes aes;
    u32x4 key[10];
} Scrambler;

FUNCTION u32 substitute_bytes(Aes aes, u32 word) {
    u32 result = 0;
    UNROLL for (u32 i = 0; i < 4; ++i) result |= (aes_lookup(aes, word, i) >> 8 & 0xff) << 8 * i;
    return result;
}

// Expands the key that begins at block `key_block` of the Keccak state.
FUNCTION Scrambler make_scrambler(LOCAL ScrambleShared* shared, GLOBAL const HashState* state, u32 key_block) {
    Scrambler scrambler;
    scrambler.aes = load_aes(&shared->aes, local_id());
    scrambler.key[0] = keccak_block(state, key_block);
    scrambler.key[1] = keccak_block(state, key_block + 1);
    UNROLL for (u32 n = 2; n < 10; ++n) {
        const u32 last = substitute_bytes(scrambler.aes, scrambler.key[n - 1].w);
        u32x4 key = scrambler.key[n - 2];
        key.x ^= n % 2 == 0 ? rotr32(last, 8) ^ 1 << (n / 2 - 1) : last;
        key.y ^= key.x;
        key.z ^= key.y;
        key.w ^= key.z;
        scrambler.key[n] = key;
    }
    return scrambler;
}

FUNCTION u32x4 scramble(const Scrambler* scrambler, u32x4 block) {
    UNROLL for (u32 n = 0; n < 10; ++n) block = aes_round(scrambler->aes, block, scrambler->key[n]);
    return block;
}

#if HEAVY
// XORs each lane's block with the next lane's.
FUNCTION u32x4 chain(LOCAL ScrambleShared* shared, u32x4 block) {
    sync_team();
    shared->blocks[local_id()] = block;
    sync_team();
    return block ^ shared->blocks[local_id() - lane_id() + (lane_id() + 1) % LANES];
}

FUNCTION u32x4 stir(const Scrambler* scrambler, LOCAL ScrambleShared* shared, u32x4 block, u32 times) {
    KEEP_LOOP for (u32 i = 0; i < times; ++i) block = chain(shared, scramble(scrambler, block));
    return block;
}
#endif

// This lane's block as the last launch left it, or as both stages begin.
FUNCTION u32x4 resume_block(GLOBAL const HashState* state, u32 begin) {
    return begin == 0 ? keccak_block(state, 4 + lane_id()) : state->blocks[lane_id()];
}
