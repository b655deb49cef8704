// What fill and absorb share. A hash has 8 lanes, one for each block of a 128-byte row of its scratchpad.
//
// AES has a table for each byte of a column, and they are one table turned four ways. Here neighbouring copies are
// those four, so that no lookup needs turning. For a warp's lookups to stay in different banks, thread t begins each
// column with byte t. Its columns then come out t places further on in every round, and its keys are moved to match.

#define ROWS (PAD_BYTES / 128)

typedef struct {
    AesShared aes;
#if HEAVY && !HAS_SHUFFLE
    u32x4 blocks[THREADS];
#endif
} ScrambleShared;

typedef struct {
    LOCAL const AesShared* tables;
    u32x4 key[10];
} Scrambler;

FUNCTION u32x4 move_columns(u32x4 x, u32 places) {
    if (places & 1) x = make_u32x4(x.w, x.x, x.y, x.z);
    if (places & 2) x = make_u32x4(x.z, x.w, x.x, x.y);
    return x;
}

FUNCTION u32 substitute_bytes(u32 word) {
    u32 result = 0;
    UNROLL for (u32 i = 0; i < 4; ++i) result |= (aes_table[word >> 8 * i & 0xff] >> 8 & 0xff) << 8 * i;
    return result;
}

// Expands the key that begins at block `key_block` of the Keccak state.
FUNCTION Scrambler make_scrambler(LOCAL ScrambleShared* shared, GLOBAL const HashState* state, u32 key_block) {
    copy_aes_table(&shared->aes, 8);
    Scrambler scrambler;
    scrambler.tables = &shared->aes;
    scrambler.key[0] = keccak_block(state, key_block);
    scrambler.key[1] = keccak_block(state, key_block + 1);
    UNROLL for (u32 n = 2; n < 10; ++n) {
        const u32 last = substitute_bytes(scrambler.key[n - 1].w);
        u32x4 key = scrambler.key[n - 2];
        key.x ^= n % 2 == 0 ? rotr32(last, 8) ^ 1 << (n / 2 - 1) : last;
        key.y ^= key.x;
        key.z ^= key.y;
        key.w ^= key.z;
        scrambler.key[n] = key;
    }
    UNROLL for (u32 n = 0; n < 10; ++n) scrambler.key[n] = move_columns(scrambler.key[n], (n + 1) * local_id());
    return scrambler;
}

FUNCTION u32 scrambled_column(LOCAL const AesShared* tables, u32x4 block, u32 column) {
    u32 result = 0;
    UNROLL for (u32 i = 0; i < 4; ++i) {
        const u32 byte = (local_id() + i) % 4;
        result ^= aes_lookup(aes_copy(tables, local_id() / 4 * 4 + byte), word_of(block, (column + i) % 4), byte);
    }
    return result;
}

FUNCTION u32x4 scramble_twice(const Scrambler* scrambler, u32x4 block, u32 first_round) {
    UNROLL for (u32 n = 0; n < 2; ++n) {
        u32 x[4];
        UNROLL for (u32 i = 0; i < 4; ++i) x[i] = scrambled_column(scrambler->tables, block, i);
        block = scrambler->key[first_round + n] ^ make_u32x4(x[0], x[1], x[2], x[3]);
    }
    return block;
}

// Intel's compiler does not unroll a loop this long, and would then keep the keys in memory.
FUNCTION u32x4 scramble(const Scrambler* scrambler, u32x4 block) {
    block = scramble_twice(scrambler, block, 0);
    block = scramble_twice(scrambler, block, 2);
    block = scramble_twice(scrambler, block, 4);
    block = scramble_twice(scrambler, block, 6);
    block = scramble_twice(scrambler, block, 8);
    return move_columns(block, 2 * local_id());  // With the rounds' ten, that is a multiple of four.
}

#if HEAVY
// XORs each lane's block with the next lane's.
FUNCTION u32x4 chain(LOCAL ScrambleShared* shared, u32x4 block) {
#if HAS_SHUFFLE
    const u32 next = local_id() + 1;
    return block ^
           make_u32x4(shuffle(block.x, next), shuffle(block.y, next), shuffle(block.z, next), shuffle(block.w, next));
#else
    sync_team();
    shared->blocks[local_id()] = block;
    sync_team();
    return block ^ shared->blocks[local_id() - lane_id() + (lane_id() + 1) % LANES];
#endif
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
