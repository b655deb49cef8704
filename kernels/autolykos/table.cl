// Builds `count` entries from entry `first` on, into a part that begins with `part_first`. It takes any number of
// groups.
KERNEL build_table(GLOBAL const u32* height, GLOBAL u32x4* part, u32 part_first, u32 first, u32 count) {
    KEEP_LOOP for (u32 i = global_id(); i < count; i += group_count() * THREADS) {
        u32 entry[8];
        compute_entry(entry, first + i, *height);
        UNROLL for (u32 n = 0; n < 2; ++n) part[(u64)(first + i - part_first) * 2 + n] = block_at(entry, n);
    }
}
