// A step writes one row of the scratchpad.
KERNEL fill(STAGE_PARAMETERS) {
    SHARED(ScrambleShared, shared);
    GLOBAL HashState* state = states + hash_id();
    GLOBAL u32x4* column = own_pad() + lane_id();
    const Scrambler scrambler = make_scrambler(&shared, state, 0);

    u32x4 block = resume_block(state, begin);
#if HEAVY
    block = stir(&scrambler, &shared, block, begin == 0 ? 16 : 0);
#endif
    KEEP_LOOP for (u32 row = begin; row < end; ++row) {
        block = scramble(&scrambler, block);
        column[row * LANES] = block;
    }
    state->blocks[lane_id()] = block;
}
