// Each of these does only what limits an algorithm, to show how fast the card could be at best.
// All write `sink`, on a condition that the compiler cannot see to be rare, so that their work is not optimised away.

FUNCTION u32 scramble_word(u32 x) {
    x = (x ^ x >> 16) * 0x7feb352d;
    x = (x ^ x >> 15) * 0x846ca68b;
    return x ^ x >> 16;
}

#if defined(READ_LANES)

// Ethash and KawPow: a team of READ_LANES reads whole random entries, and no read waits for another.
KERNEL read_entries(GLOBAL u32* sink, u32 steps, TABLE_PARAMETERS) {
    const Table dataset = TABLE_ARGUMENTS;
    u32 state = scramble_word(global_id() / READ_LANES);
    u32x4 sum = make_u32x4(0, 0, 0, 0);
    KEEP_LOOP for (u32 step = 0; step < steps; step += 8) {
        u32x4 data[8];
        UNROLL for (u32 i = 0; i < 8; ++i) {
            state = state * 747796405 + 2891336453u;
            data[i] =
                table_read(&dataset, mul_hi32(scramble_word(state), ENTRIES), READ_LANES, local_id() % READ_LANES);
        }
        UNROLL for (u32 i = 0; i < 8; ++i) sum = sum ^ data[i];
    }
    if ((sum.x ^ sum.y ^ sum.z ^ sum.w) == 0x12345678) *sink = 1;
}

#elif defined(CHAIN_BLOCKS)

// CryptoNight: a chain updates random blocks of its own CHAIN_BLOCKS, and what it reads picks the next. As in the main
// loop, one thread in CHAIN_LANES works.
KERNEL update_blocks(GLOBAL u32* sink, u32 steps, GLOBAL u32x4* pads, u32 chains) {
    const u32 chain = global_id() / CHAIN_LANES;
    if (chain >= chains || local_id() % CHAIN_LANES != 0) return;
    GLOBAL u32x4* pad = pads + (u64)chain * CHAIN_BLOCKS;
    u32 state = scramble_word(chain);
    KEEP_LOOP for (u32 step = 0; step < steps; ++step) {
        GLOBAL u32x4* place = pad + mul_hi32(state, CHAIN_BLOCKS);
        const u32x4 block = load_for_update(place);
        state = scramble_word(state + block.x + step);
        store_update(place, make_u32x4(block.y ^ state, block.z, block.w, block.x));
    }
    if (state == 0x12345678) *sink = 1;
}

#else

// cn/gpu: a step is FLOAT_STEP_OPERATIONS additions and multiplications that cannot be fused, in independent chains.
KERNEL add_floats(GLOBAL u32* sink, u32 steps) {
    const float factor = as_float(0x3f000000 + steps), term = (float)global_id();
    float x[8];
    UNROLL for (u32 i = 0; i < 8; ++i) x[i] = term + (float)i;
    KEEP_LOOP for (u32 step = 0; step < steps; ++step) {
        UNROLL for (u32 i = 0; i < FLOAT_STEP_OPERATIONS / 2; ++i) x[i % 8] = x[i % 8] * factor + term;
    }
    if (x[0] + x[1] + x[2] + x[3] + x[4] + x[5] + x[6] + x[7] == -1.0f) *sink = 1;
}

#endif
