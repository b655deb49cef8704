// The loop at the heart of both the dataset and the hash: WALK_STEPS times, a word of the mix picks one of
// WALK_ENTRIES entries of a table, and that entry is folded into the mix.
//
// Each thread owns one walk, but a thread that read whole entries alone would scatter its warp's every load over 32
// cache lines. So a team of TEAM_LANES threads shares its walks: lane i holds block i of all of their mixes, an entry
// arrives in one request, and each lane has TEAM_LANES independent loads in flight to cover the latency.

typedef struct {
    u32x4 start[4][THREADS];      // Each thread's 64-byte Keccak digest, block by block.
    volatile u32 picks[THREADS];  // Merged into wide stores, these would cost more in moves than they save.
    ThreadWords entries;
} WalkShared;

// Starts each walk from its owner's `digest`, repeated to the length of an entry. Leaves this lane's block of the
// team's final mixes in `mix`.
FUNCTION void walk(u32x4* mix, const u64* digest, u32 salt, const Table* table, LOCAL WalkShared* shared) {
    const u32 lane = team_lane(), team = team_start();
    UNROLL for (u32 i = 0; i < 4; ++i) shared->start[i][local_id()] = join_halves(digest[2 * i], digest[2 * i + 1]);
    sync_team();
    UNROLL for (u32 i = 0; i < TEAM_LANES; ++i) mix[i] = shared->start[lane % 4][team + i];

    // Given several steps at once, compilers put off a word's arithmetic until it picks, and run out of registers.
    KEEP_LOOP for (u32 step = 0; step < WALK_STEPS; ++step) {
        // One lane holds the picking word of every walk. It deals them out, so that the team pays for the remainder
        // once and not once for each walk.
        if (lane == step / 4 % TEAM_LANES) {
            UNROLL for (u32 i = 0; i < TEAM_LANES; ++i) shared->picks[team + i] = word_of(mix[i], step % 4);
        }
        sync_team();
        shared->entries.word[local_id()] = fnv(salt ^ step, shared->picks[local_id()]) % WALK_ENTRIES;
        sync_team();

        u32x4 entries[TEAM_LANES / 4], data[TEAM_LANES];
        UNROLL for (u32 i = 0; i < TEAM_LANES / 4; ++i) entries[i] = shared->entries.block[team / 4 + i];
        UNROLL for (u32 i = 0; i < TEAM_LANES; ++i) {
            data[i] = table_read(table, passed_index(word_of(entries[i / 4], i % 4), WALK_ENTRIES), TEAM_LANES, lane);
        }
        UNROLL for (u32 i = 0; i < TEAM_LANES; ++i) mix[i] = fnv_block(mix[i], data[i]);
    }
}

// The 64 bytes that `shared->start` holds for this thread.
FUNCTION void read_start(u64* state, LOCAL const WalkShared* shared) {
    UNROLL for (u32 i = 0; i < 4; ++i) {
        const u32x4 block = shared->start[i][local_id()];
        state[2 * i] = low_half(block);
        state[2 * i + 1] = high_half(block);
    }
}
