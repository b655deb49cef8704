// The main loop of bases 0 and 1, whose steps each update one 16-byte block. A step is one iteration.

FUNCTION u32 flip(u32 word) {
    const u32 byte = word >> 24;
    const u32 index = (byte & 1) | (byte >> (XTL ? 4 : 3) & 6);
    return word ^ (0x13110301 >> 4 * index & 3) << 28;
}

FUNCTION u32x4 tube_round(Aes aes, u32x4 block, u32x4 key) {
    u32 x[4] = {~block.x, ~block.y, ~block.z, ~block.w}, y[4];
    UNROLL for (u32 i = 0; i < 4; ++i) {
        y[i] = aes_column(aes, x[i], x[(i + 1) % 4], x[(i + 2) % 4], x[(i + 3) % 4]) ^ word_of(key, i);
        x[i] ^= y[i];
    }
    return make_u32x4(y[0], y[1], y[2], y[3]);
}

FUNCTION u32x4 disturb(u32x4 block, u32x4* sums) {
    u32 x[4], next[4];
    UNROLL for (u32 i = 0; i < 4; ++i) {
        const float old = as_float(word_of(*sums, i));
        const float f = (float)(i32)word_of(block, i) + old;
        next[i] = as_uint(old + pin(f * (f * f)));
        x[i] = word_of(block, i) ^ to_word(pin(old));
    }
    *sums = make_u32x4(next[0], next[1], next[2], next[3]);
    return make_u32x4(x[0], x[1], x[2], x[3]);
}

// Returns the next address.
FUNCTION u32 divide_step(GLOBAL u32x4* place) {
    const u32x4 block = load_for_update(place);
    const i64 numerator = (i64)low_half(block);
    const i32 divisor = (i32)(block.z | 5);
    // Dividing the least number by -1 overflows, and negating it wraps.
    const u64 quotient = divisor == -1 ? 0 - (u64)numerator : (u64)(numerator / divisor);
    store_update(place, join_halves((u64)numerator ^ quotient, high_half(block)));
    return (XHV ? ~block.z : block.z) ^ low_word(quotient);
}

// Only a hash's first lane works. A warp waits for the slowest of its loads, so on a card 8 hashes in a warp
// reach the memory's limit with fewer hashes in flight than 32 do.
KERNEL loop_blocks(STAGE_PARAMETERS) {
    SHARED(AesShared, shared);
    const Aes aes = load_aes(&shared, local_id() / LANES);
    if (lane_id() != 0) return;

    GLOBAL HashState* state = states + hash_id();
    GLOBAL u32x4* pad = own_pad();
    const u64 tweak = V1 ? state->keccak[24] ^ state->input_tweak : 0;
    Loop loop = resume_loop(state, begin);

    KEEP_LOOP for (u32 i = begin; i < end; ++i) {
        GLOBAL u32x4* place = pad + (loop.address & MASK) / 16;
        u32x4 x = load_for_update(place);
        if (CCX) x = disturb(x, &loop.extra);
        const u32x4 c = TUBE ? tube_round(aes, x, loop.a) : aes_round(aes, x, loop.a);
        x = loop.b ^ c;
        if (V1) x.z = flip(x.z);
        store_update(place, x);

        place = pad + (c.x & MASK) / 16;
        const u32x4 y = load_for_update(place);
        const u32x4 sum = add_halves(loop.a, multiply(c, y));
        store_update(place, join_halves(low_half(sum), high_half(sum) ^ tweak ^ (FOLD ? low_half(sum) : 0)));
        loop.a = sum ^ y;
        loop.b = c;
        loop.address = HEAVY ? divide_step(pad + (loop.a.x & MASK) / 16) : loop.a.x;
    }
    state->loop = loop;
}
