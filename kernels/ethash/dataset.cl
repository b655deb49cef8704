// Builds `count` dataset items from item `first` on, one for each thread, into a part that begins with `part_first`.
// Threads past `count` run too, because their teams need them.
KERNEL build_dataset(GLOBAL const u32x4* cache, GLOBAL u32x4* part, u32 part_first, u32 first, u32 count) {
    SHARED(WalkShared, shared);
    const Table table = {{cache}};
    const u32 item = first + global_id();

    u64 state[25];
    UNROLL for (u32 i = 0; i < 4; ++i) {
        const u32x4 block = cache[item % WALK_ENTRIES * 4 + i];
        state[2 * i] = low_half(block);
        state[2 * i + 1] = high_half(block);
    }
    state[0] ^= item;
    keccak512(state, 8);

    u32x4 mix[TEAM_LANES];
    walk(mix, state, item, &table, &shared);
    UNROLL for (u32 i = 0; i < TEAM_LANES; ++i) shared.start[team_lane()][team_start() + i] = mix[i];
    sync_team();

    read_start(state, &shared);
    keccak512(state, 8);
    if (global_id() >= count) return;
    UNROLL for (u32 i = 0; i < 4; ++i) {
        part[(u64)(item - part_first) * 4 + i] = join_halves(state[2 * i], state[2 * i + 1]);
    }
}
