// The main loop of bases 2 and R, whose steps each update a 64-byte line. A step is one iteration.
//
// A hash has 4 lanes. Lane i reads and writes block i of every line, so a line moves in one request and no lane
// touches another's memory. They show each other their blocks and then all do the same arithmetic, which costs a warp
// no more than if one did.

// line[i] is the block at `address ^ 16 * i`.
typedef struct {
    u32x4 line[THREADS / LANES][4];
} Lines;

FUNCTION GLOBAL u32x4* own_block(GLOBAL u32x4* pad, u32 address) {
    return pad + ((address & MASK) / 64 * 4 + lane_id());
}

FUNCTION u32 own_index(u32 address) {
    return (lane_id() ^ address / 16) % 4;
}

FUNCTION void gather_line(u32x4* line, u32x4 block, u32 address, LOCAL Lines* shared) {
    shared->line[local_id() / LANES][own_index(address)] = block;
    sync_team();
    UNROLL for (u32 i = 0; i < 4; ++i) line[i] = shared->line[local_id() / LANES][i];
}

FUNCTION u32x4 either(bool second, u32x4 a, u32x4 b) {
    return make_u32x4(second ? b.x : a.x, second ? b.y : a.y, second ? b.z : a.z, second ? b.w : a.w);
}

// Stores `first` as the addressed block, and the line's other three shuffled.
FUNCTION void store_line(GLOBAL u32x4* place, u32 address, u32x4 first, const u32x4* line, const Loop* loop) {
    const bool odd = own_index(address) & 1, upper = own_index(address) & 2;
    const u32x4 low = either(odd, first, add_halves(line[REVERSE ? 1 : 3], loop->e));
    const u32x4 high = either(odd, add_halves(line[REVERSE ? 3 : 1], loop->b), add_halves(line[2], loop->a));
    store_update(place, either(upper, low, high));
}

#ifdef PROGRAM_STEPS

// Returns what goes into the multiplier, and leaves in `extra` the registers after the height's program.
FUNCTION u64 integer_math(Loop* loop, u32x4 c) {
    u32 r[9] = {loop->extra.x, loop->extra.y, loop->extra.z, loop->extra.w, loop->a.x,
                loop->a.z,     loop->b.x,     loop->e.x,     loop->e.z};
    const u64 result = join_words(r[0] + r[1], r[2] + r[3]);
    PROGRAM_STEPS
    loop->extra = make_u32x4(r[0], r[1], r[2], r[3]);
    return result;
}

#else

// Returns what goes into the multiplier, which is the last iteration's result, and computes this one's.
FUNCTION u64 integer_math(Loop* loop, u32x4 c) {
    const u64 result = loop->quotient ^ (u64)loop->root << 32;
    const u32 divisor = (c.x + 2 * loop->root) | 0x80000001;
    const u32 quotient = low_word(high_half(c) / divisor);
    loop->quotient = join_words(quotient, c.z - quotient * divisor);
    loop->root = root(low_half(c) + loop->quotient);
    return result;
}

#endif

KERNEL loop_lines(STAGE_PARAMETERS) {
    SHARED(AesShared, aes_shared);
    SHARED(Lines, lines[2]);  // One for each step, so that a step needs one barrier only.
    const Aes aes = load_aes(&aes_shared, local_id() / LANES);
    GLOBAL HashState* state = states + hash_id();
    GLOBAL u32x4* pad = own_pad();
    Loop loop = resume_loop(state, begin);
    if (BASE_R && begin == 0) loop.extra = keccak_block(state, 6);

    KEEP_LOOP for (u32 i = begin; i < end; ++i) {
        u32x4 line[4];
        GLOBAL u32x4* place = own_block(pad, loop.a.x);
        gather_line(line, load_for_update(place), loop.a.x, &lines[0]);
        u32x4 c = aes_round(aes, line[0], loop.a);
        if (BASE_R) c = c ^ line[1] ^ line[2] ^ line[3];
        store_line(place, loop.a.x, loop.b ^ c, line, &loop);

        // The integer math does not need the second line, so it runs while that is under way.
        const u32 address = c.x;
        place = own_block(pad, address);
        const u32x4 block = load_for_update(place);
        const u64 math = integer_math(&loop, c);
        gather_line(line, block, address, &lines[1]);
        const u32x4 y = line[0] ^ join_halves(math, 0);
        u32x4 product = multiply(c, y);
        u32x4 a = loop.a;
        if (BASE_R) {
            a = a ^ make_u32x4(loop.extra.z, loop.extra.w, loop.extra.x, loop.extra.y);
            c = c ^ line[1] ^ line[2] ^ line[3];
        } else {
            line[1] = line[1] ^ product;
            product = product ^ line[2];
        }
        a = add_halves(a, product);
        store_line(place, address, a, line, &loop);
        loop.a = a ^ y;
        loop.e = loop.b;
        loop.b = c;
    }
    sync_group();  // Every lane has read the old state.
    if (lane_id() == 0) state->loop = loop;
}
