// KawPow. The host defines the period's program as PROGRAM_STEPS and PROGRAM_MERGES, in terms of the functions below.

#define LANES 16
#define ROUNDS 64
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
FUNCTION u32 math_clz(u32 a, u32 b)      { return clz(a) + clz(b); }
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
#if !NVIDIA_SM
    ThreadWords scratch;
#endif
} Shared;

#if NVIDIA_SM
#define team_value(value, lane) broadcast(value, lane, LANES, 0)
#else
#define team_value(value, lane) broadcast(value, lane, LANES, &shared->scratch)
#endif
#define lookup(x)                                                                                            \
    (*(LOCAL const u32*)((LOCAL const u8*)shared->table + keep_and_set((x) * (4 * TABLE_COPIES),             \
                                                                       (TABLE_WORDS - 1) * 4 * TABLE_COPIES, \
                                                                       local_id() % TABLE_COPIES * 4)))

FUNCTION void copy_table(LOCAL Shared* shared, const Table* dataset) {
    for (u32 word = local_id(); word < TABLE_WORDS; word += THREADS) {
        const u32 value = ((GLOBAL const u32*)dataset->part[0])[word];
        // Neighbouring threads begin at different copies, so that they write different banks.
        UNROLL for (u32 i = 0; i < TABLE_COPIES; ++i)
            shared->table[word][(word * TABLE_COPIES / 32 + i) % TABLE_COPIES] = value;
    }
    sync_local();
}

// Draws a lane's registers from KISS99.
FUNCTION void fill_registers(u32* r, u32 seed_low, u32 seed_high, u32 lane) {
    u32 z = fnv1a(FNV_BASIS, seed_low);
    u32 w = fnv1a(z, seed_high);
    u32 s = fnv1a(w, lane);
    u32 c = fnv1a(s, lane);
    UNROLL for (u32 i = 0; i < REGISTERS; ++i) {
        z = 36969 * (z & 0xffff) + (z >> 16);
        w = 18000 * (w & 0xffff) + (w >> 16);
        s ^= s << 17;
        s ^= s >> 13;
        s ^= s << 5;
        c = 69069 * c + 1234567;
        r[i] = (((z << 16) + w) ^ c) + s;
    }
}

// Asks for this lane's block of the round's entry, and runs the program's steps while that is on its way.
FUNCTION u32x4 begin_round(u32* r, u32 round, const Table* dataset, LOCAL Shared* shared) {
    const u32 entry = team_value(r[0], round) % ENTRIES;
    const u32x4 data = table_read(dataset, entry * LANES + (local_id() ^ round) % LANES, 1, 0);
    keep_order();  // To save registers, the compiler would start the load after the steps.
    PROGRAM_STEPS
    return data;
}

FUNCTION void end_round(u32* r, u32x4 loaded) {
    const u32x4 data = not_before_here(loaded);  // And it would wait for the load before the steps are done.
    PROGRAM_MERGES
}

// Runs this thread's lane of the hashes of WAYS threads of its team, from `first_owner` on. Leaves each hash's
// registers folded into a word. `start` is this thread's own opening.
FUNCTION void run_lanes(u32* folded, const u32* start, u32 first_owner, const Table* dataset, LOCAL Shared* shared) {
    u32 r[WAYS][REGISTERS];
    u32x4 data[WAYS];
    UNROLL for (u32 way = 0; way < WAYS; ++way) {
        const u32 seed_low = team_value(start[0], first_owner + way);
        const u32 seed_high = team_value(start[1], first_owner + way);
        fill_registers(r[way], seed_low, seed_high, local_id() % LANES);
        data[way] = begin_round(r[way], 0, dataset, shared);
    }
    KEEP_LOOP for (u32 round = 1; round < ROUNDS; ++round) {
        UNROLL for (u32 way = 0; way < WAYS; ++way) {
            end_round(r[way], data[way]);
            data[way] = begin_round(r[way], round, dataset, shared);
        }
    }
    UNROLL for (u32 way = 0; way < WAYS; ++way) {
        end_round(r[way], data[way]);
        folded[way] = FNV_BASIS;
        UNROLL for (u32 i = 0; i < REGISTERS; ++i) folded[way] = fnv1a(folded[way], r[way][i]);
    }
}

// Each thread opens and closes the hash of one nonce. In between, its team runs their 16 hashes together.
FUNCTION void hash_nonce(u32* hash, u32* mix, Input input, const Table* dataset, LOCAL Shared* shared) {
    const u32 tag[15] = TAG;
    u32 state[25];
    UNROLL for (u32 i = 0; i < 8; ++i) state[i] = input.header[i];
    state[8] = low_word(input.nonce);
    state[9] = high_word(input.nonce);
    UNROLL for (u32 i = 0; i < 15; ++i) state[10 + i] = tag[i];
    keccak_permute(state);

    UNROLL for (u32 i = 0; i < 8; ++i) mix[i] = 0;
    KEEP_LOOP for (u32 owner = 0; owner < LANES; owner += WAYS) {
        u32 folded[WAYS];
        run_lanes(folded, state, owner, dataset, shared);
        UNROLL for (u32 way = 0; way < WAYS; ++way) {
            const u32 paired = fnv1a(fnv1a(FNV_BASIS, folded[way]), team_value(folded[way], local_id() + 8));
            UNROLL for (u32 i = 0; i < 8; ++i) {
                const u32 word = team_value(paired, i);
                if (local_id() % LANES == owner + way) mix[i] = word;
            }
        }
    }

    UNROLL for (u32 i = 0; i < 8; ++i) state[8 + i] = mix[i];
    UNROLL for (u32 i = 0; i < 9; ++i) state[16 + i] = tag[i];
    keccak_permute(state);
    UNROLL for (u32 i = 0; i < 8; ++i) hash[i] = state[i];
}

// Threads past `count` run too, because their teams need them.
KERNEL search_kawpow(SEARCH_PARAMETERS) {
    LARGE_SHARED(Shared, shared);
    const Table dataset = TABLE_ARGUMENTS;
    copy_table(&shared, &dataset);

    KEEP_LOOP for (u32 pass = 0; pass < PASSES; ++pass) {
        const u32 index = (group_id() * PASSES + pass) * THREADS + local_id();
        u32 hash[8], mix[8];
        hash_nonce(hash, mix, read_input(inputs, listed, first_nonce, index, count), &dataset, &shared);
        if (meets_target(hash, target) && index < count) report_hit(hits, index, hash, mix);
    }
}
