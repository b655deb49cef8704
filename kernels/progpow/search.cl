// The ProgPoW family. The host defines a member's numbers, and the period's program as PROGRAM_STEPS and
// PROGRAM_MERGES, in terms of the functions below.
//
// A hash has 16 lanes of registers. A team runs one hash at a time, with THREAD_LANES of its lanes in each thread: two
// lanes in a thread share the work that is the same for all lanes, at the price of twice the registers.

#define LANES 16
#define TABLE_WORDS 4096
#define FNV_BASIS 0x811c9dc5

FUNCTION u32 fnv1a(u32 hash, u32 data) {
    return (hash ^ data) * 0x01000193;
}

// clang-format off
FUNCTION u32 math_add(u32 a, u32 b)      { return a + b; }
FUNCTION u32 math_mul(u32 a, u32 b)      { return a * b; }
FUNCTION u32 math_mul_hi(u32 a, u32 b)   { return mul_hi32(a, b); }
FUNCTION u32 math_min(u32 a, u32 b)      { return min(a, b); }
FUNCTION u32 math_rotl(u32 a, u32 b)     { return rotl32(a, b); }
FUNCTION u32 math_rotr(u32 a, u32 b)     { return rotr32(a, b); }
FUNCTION u32 math_and(u32 a, u32 b)      { return a & b; }
FUNCTION u32 math_or(u32 a, u32 b)       { return a | b; }
FUNCTION u32 math_xor(u32 a, u32 b)      { return a ^ b; }
FUNCTION u32 math_clz(u32 a, u32 b)      { return clz_sum(a, b); }
FUNCTION u32 math_popcount(u32 a, u32 b) { return popcount(a) + popcount(b); }

FUNCTION u32 merge_mul_add(u32 a, u32 b, u32 n)  { return a * 33 + b; }
FUNCTION u32 merge_xor_mul(u32 a, u32 b, u32 n)  { return (a ^ b) * 33; }
FUNCTION u32 merge_rotl_xor(u32 a, u32 b, u32 n) { return rotl32(a, n) ^ b; }
FUNCTION u32 merge_rotr_xor(u32 a, u32 b, u32 n) { return rotr32(a, n) ^ b; }
// clang-format on

// Lookups fall on random banks of shared memory, and a warp waits for its most crowded bank. With the table in
// TABLE_COPIES interleaved copies, only the threads that share a copy can collide.
typedef struct {
    u32 table[TABLE_WORDS][TABLE_COPIES];
#if PARKED_WORDS
    volatile u32 parked[PARKED_WORDS][THREADS];
#endif
#if !HAS_SHUFFLE
    Mailboxes mailboxes;
#endif
} Shared;

FUNCTION void copy_table(LOCAL Shared* shared, const Table* dataset) {
    for (u32 word = local_id(); word < TABLE_WORDS; word += THREADS) {
        const u32 value = ((GLOBAL const u32*)dataset->part[0])[word];
        // Threads whose words lie in the same banks begin at different copies.
        const u32 first_copy = word * TABLE_COPIES / 32;
        UNROLL for (u32 i = 0; i < TABLE_COPIES; ++i) shared->table[word][(first_copy + i) % TABLE_COPIES] = value;
    }
    sync_local();
}

FUNCTION u32 lookup(LOCAL const Shared* shared, u32 x) {
    if (TABLE_COPIES < 4) return shared->table[x % TABLE_WORDS][local_id() % TABLE_COPIES];
    // The shift leaves only the index in the lower half. Both steps run on the multiplier, as the logic unit is busier.
    const u32 offset = scaled_half(x << 4, 4 * TABLE_COPIES >> 4, local_id() % TABLE_COPIES * 4);
    return *(LOCAL const u32*)((LOCAL const u8*)shared->table + offset);
}

FUNCTION LOCAL Mailboxes* mailboxes_of(LOCAL Shared* shared) {
#if HAS_SHUFFLE
    return 0;
#else
    return &shared->mailboxes;
#endif
}

// This thread's lanes, which are TEAM_LANES apart, and their blocks of the entry that is on its way.
typedef struct {
    u32 r[THREAD_LANES][REGISTERS];
    u32x4 data[THREAD_LANES];
} Lanes;

FUNCTION u32 lane_number(u32 n) {
    return n * TEAM_LANES + local_id() % TEAM_LANES;
}

// Draws the registers from KISS99, of whose four generators only two depend on the lane.
FUNCTION void fill_registers(Lanes* lanes, u32 seed_low, u32 seed_high) {
    u32 z = fnv1a(FNV_BASIS, seed_low), w = fnv1a(z, seed_high), s[THREAD_LANES], c[THREAD_LANES];
    UNROLL for (u32 n = 0; n < THREAD_LANES; ++n) {
        s[n] = fnv1a(w, lane_number(n));
        c[n] = fnv1a(s[n], lane_number(n));
    }
    UNROLL for (u32 i = 0; i < REGISTERS; ++i) {
        z = 36969 * (z & 0xffff) + (z >> 16);
        w = 18000 * (w & 0xffff) + (w >> 16);
        UNROLL for (u32 n = 0; n < THREAD_LANES; ++n) {
            s[n] ^= s[n] << 17;
            s[n] ^= s[n] >> 13;
            s[n] ^= s[n] << 5;
            c[n] = 69069 * c[n] + 1234567;
            lanes->r[n][i] = (((z << 16) + w) ^ c[n]) + s[n];
        }
    }
}

// Asks for the round's entry, and runs the program's steps while that is on its way. The lanes take turns to pick the
// entry; this round's is the `picker`th of its thread.
FUNCTION void begin_round(Lanes* lanes, u32 round, u32 picker, const Table* dataset, LOCAL Shared* shared) {
    const u32 entry = broadcast_in_turn(lanes->r[picker][0], round, round, mailboxes_of(shared)) % ENTRIES;
    GLOBAL const u32x4* blocks = table_address(dataset, entry * LANES + (local_id() ^ round) % TEAM_LANES, 1, 0);
    UNROLL for (u32 n = 0; n < THREAD_LANES; ++n) lanes->data[n] = TABLE_LOAD(blocks + (n ^ picker) * TEAM_LANES);
    if (HAS_SHUFFLE) sync_team();  // To save registers, the compiler would start the loads after the steps.
    UNROLL for (u32 n = 0; n < THREAD_LANES; ++n) {
        u32* r = lanes->r[n];
        PROGRAM_STEPS
    }
}

FUNCTION void end_round(Lanes* lanes) {
    UNROLL for (u32 n = 0; n < THREAD_LANES; ++n) {
        u32* r = lanes->r[n];
        const u32x4 data = not_before_here(lanes->data[n]);  // Or it would wait for them before the steps are done.
        PROGRAM_MERGES
    }
}

// Runs one hash's rounds. The team's thread i returns word i of the mix, for i below 8.
FUNCTION u32 run_rounds(u32 seed_low, u32 seed_high, const Table* dataset, LOCAL Shared* shared) {
    Lanes lanes;
    fill_registers(&lanes, seed_low, seed_high);
    begin_round(&lanes, 0, 0, dataset, shared);
    KEEP_LOOP for (u32 round = 1; round < ROUNDS;) {
        // With a copy of the loop for each picker, a round selects no register and computes one address.
        UNROLL for (u32 picker = 0; picker < THREAD_LANES; ++picker) {
            KEEP_LOOP for (bool goes_on = true; goes_on; goes_on = ++round % TEAM_LANES != 0) {
                end_round(&lanes);
                begin_round(&lanes, round, picker, dataset, shared);
            }
        }
    }
    end_round(&lanes);

    u32 folded[2];
    UNROLL for (u32 n = 0; n < THREAD_LANES; ++n) {
        folded[n] = FNV_BASIS;
        UNROLL for (u32 i = 0; i < REGISTERS; ++i) folded[n] = fnv1a(folded[n], lanes.r[n][i]);
    }
    if (THREAD_LANES == 1) folded[1] = broadcast(folded[0], local_id() + 8, mailboxes_of(shared));
    return fnv1a(fnv1a(FNV_BASIS, folded[0]), folded[1]);
}

// The 16 words that wait through the rounds for the closing Keccak: up to 8 from the opening one, and the mix. The
// last PARKED_WORDS of them, none or at least 8, wait in shared memory, which leaves registers for more threads.
#define FIRST_PARKED (16 - PARKED_WORDS)

FUNCTION void park_word(u32* closing, u32 i, u32 word, LOCAL Shared* shared) {
    closing[i] = word;
#if PARKED_WORDS
    if (i >= FIRST_PARKED) shared->parked[i - FIRST_PARKED][local_id()] = word;
#endif
}

FUNCTION u32 parked_word(const u32* closing, u32 i, LOCAL Shared* shared) {
#if PARKED_WORDS
    if (i >= FIRST_PARKED) return shared->parked[i - FIRST_PARKED][local_id()];
#endif
    return closing[i];
}

// Hands the mix, of which the team's lane i has word i, to the lane that is its `owner`.
FUNCTION void park_mix(u32* closing, u32 own_word, u32 owner, LOCAL Shared* shared) {
    const u32 lane = local_id() % TEAM_LANES;
#if PARKED_WORDS
    if (lane < 8) shared->parked[8 + lane - FIRST_PARKED][local_id() - lane + owner] = own_word;
#else
    UNROLL for (u32 i = 0; i < 8; ++i) {
        const u32 word = broadcast(own_word, i, mailboxes_of(shared));
        if (lane == owner) closing[8 + i] = word;
    }
#endif
}

FUNCTION void open_frame(u32* closing, Input input, LOCAL Shared* shared) {
    const u32 tail[15] = OPENING_TAIL;
    u32 state[25];
    UNROLL for (u32 i = 0; i < 8; ++i) state[i] = input.header[i];
    state[8] = low_word(input.nonce);
    state[9] = high_word(input.nonce);
    UNROLL for (u32 i = 0; i < 15; ++i) state[10 + i] = tail[i];
    keccak_permute(state);
    UNROLL for (u32 i = 0; i < (SHORT_FRAME ? 2 : 8); ++i)
        park_word(closing, i, SHORT_FRAME ? swap_bytes(state[i ^ 1]) : state[i], shared);
}

// Each thread opens and closes the hash of one nonce. In between, its team runs their hashes one after another.
FUNCTION void run_team(u32* closing, const Table* dataset, LOCAL Shared* shared) {
    KEEP_LOOP for (u32 owner = 0; owner < TEAM_LANES; ++owner) {
        const u32 seed_low = broadcast(parked_word(closing, 0, shared), owner, mailboxes_of(shared));
        const u32 seed_high = broadcast(parked_word(closing, 1, shared), owner, mailboxes_of(shared));
        park_mix(closing, run_rounds(seed_low, seed_high, dataset, shared), owner, shared);
    }
    if (PARKED_WORDS) sync_team();
}

FUNCTION void close_frame(u32* hash, u32* mix, const u32* closing, Input input, LOCAL Shared* shared) {
    const u32 tail[9] = CLOSING_TAIL;
    u32 state[25];
    UNROLL for (u32 i = 0; i < 9; ++i) state[16 + i] = tail[i];
    UNROLL for (u32 i = 0; i < 8; ++i) {
        state[i] = SHORT_FRAME ? input.header[i] : parked_word(closing, i, shared);
        if (SHORT_FRAME && i < 2) state[8 + i] = parked_word(closing, i, shared);
        state[(SHORT_FRAME ? 10 : 8) + i] = mix[i] = parked_word(closing, 8 + i, shared);
    }
    keccak_permute(state);
    UNROLL for (u32 i = 0; i < 8; ++i) hash[i] = state[i];
}

// A group that has a multiprocessor to itself takes several nonces for each thread, since nothing covers the time in
// which it copies the table and its last warps end. Threads past `count` run too, because their teams need them.
KERNEL search_progpow(SEARCH_PARAMETERS) {
    LARGE_SHARED(Shared, shared);
    const Table dataset = TABLE_ARGUMENTS;
    copy_table(shared, &dataset);

    KEEP_LOOP for (u32 pass = 0; pass < PASSES; ++pass) {
        const u32 index = (group_id() * PASSES + pass) * THREADS + local_id();
        u32 closing[16] = {0}, hash[8], mix[8];
        open_frame(closing, read_input(inputs, listed, first_nonce, index, count), shared);
        run_team(closing, &dataset, shared);
        // Reading the input again keeps it out of the rounds' registers.
        close_frame(hash, mix, closing, read_input(inputs, listed, first_nonce, index, count), shared);
        if (meets_target(hash, target) && index < count) report_hit(hits, index, hash, mix);
    }
}
