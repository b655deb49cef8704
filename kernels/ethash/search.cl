typedef union {
    u32 word[THREADS][8];
    u32x4 block[THREADS][2];
} Mixes;

// Hashimoto, one nonce for each thread. Threads past `count` run too, because their teams need them.
KERNEL search_ethash(SEARCH_PARAMETERS) {
    SHARED(WalkShared, shared);
    SHARED(Mixes, mixes);
    const Table dataset = TABLE_ARGUMENTS;

    const Input input = read_input(inputs, listed, first_nonce, global_id(), count);
    u64 state[25];
    UNROLL for (u32 i = 0; i < 4; ++i) state[i] = join_words(input.header[2 * i], input.header[2 * i + 1]);
    state[4] = input.nonce;
    keccak512(state, 5);

    // The digest waits in shared memory meanwhile, which leaves the registers to the loads in flight.
    u32x4 wide[TEAM_LANES];
    walk(wide, state, low_word(state[0]), &dataset, &shared);
    UNROLL for (u32 i = 0; i < TEAM_LANES; ++i) {
        mixes.word[team_start() + i][team_lane()] = fold_block(wide[i]);
    }
    sync_team();

    read_start(state, &shared);
    UNROLL for (u32 i = 0; i < 2; ++i) {
        state[8 + 2 * i] = low_half(mixes.block[local_id()][i]);
        state[9 + 2 * i] = high_half(mixes.block[local_id()][i]);
    }
    keccak256(state, 12);

    u32 hash[8], mix[8];
    UNROLL for (u32 i = 0; i < 8; ++i) hash[i] = i % 2 == 0 ? low_word(state[i / 2]) : high_word(state[i / 2]);
    if (!meets_target(hash, target) || global_id() >= count) return;
    UNROLL for (u32 i = 0; i < 8; ++i) mix[i] = mixes.word[local_id()][i];
    report_hit(hits, global_id(), hash, mix);
}
