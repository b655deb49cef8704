// A step absorbs one row of the scratchpad. The heavy variants go over it twice.
KERNEL absorb(STAGE_PARAMETERS) {
    SHARED(ScrambleShared, shared);
    GLOBAL HashState* state = states + hash_id();
    GLOBAL const u32x4* column = own_pad() + lane_id();
    const Scrambler scrambler = make_scrambler(&shared, state, 2);

    u32x4 block = resume_block(state, begin);
    u32x4 next = load_once(column + begin % ROWS * LANES);
    KEEP_LOOP for (u32 row = begin; row < end; ++row) {
        block = block ^ next;
        next = load_once(column + (row + 1) % ROWS * LANES);  // Arrives during the ten rounds.
        block = scramble(&scrambler, block);
#if HEAVY
        block = chain(&shared, block);
#endif
    }
#if HEAVY
    block = stir(&scrambler, &shared, block, end == 2 * ROWS ? 16 : 0);
#endif
    state->blocks[lane_id()] = block;
}
