// A light cache or a dataset, which lies in TABLE_PARTS buffers of PART_BLOCKS 16-byte blocks each because OpenCL may
// cap a buffer far below the card's memory. No entry straddles two parts.

typedef struct {
    GLOBAL const u32x4* part[8];
} Table;

// OpenCL passes each buffer as an argument of its own. Those past TABLE_PARTS are not read.
#define TABLE_PARAMETERS                                                                                        \
    GLOBAL const u32x4 *part0, GLOBAL const u32x4 *part1, GLOBAL const u32x4 *part2, GLOBAL const u32x4 *part3, \
        GLOBAL const u32x4 *part4, GLOBAL const u32x4 *part5, GLOBAL const u32x4 *part6, GLOBAL const u32x4 *part7
#define TABLE_ARGUMENTS                                            \
    {                                                              \
        {                                                          \
            part0, part1, part2, part3, part4, part5, part6, part7 \
        }                                                          \
    }

// Block `block` of an entry that is `entry_blocks` long. Offsets pass 32 bits, so the product is taken in 64.
FUNCTION GLOBAL const u32x4* table_address(const Table* table, u32 entry, u32 entry_blocks, u32 block) {
    const u32 part_entries = (u32)(PART_BLOCKS / entry_blocks);
    GLOBAL const u32x4* part = table->part[0];
    u32 within = entry;
    UNROLL for (u32 i = 1; i < TABLE_PARTS; ++i) {
        if (entry >= i * part_entries) {
            part = table->part[i];
            within = entry - i * part_entries;
        }
    }
    return entry_address(part + block, within, 16 * entry_blocks);
}

// The same block, through the load that the host names as TABLE_LOAD.
FUNCTION u32x4 table_read(const Table* table, u32 entry, u32 entry_blocks, u32 block) {
    return TABLE_LOAD(table_address(table, entry, entry_blocks, block));
}
