// AES rounds from one table in shared memory. The table stands in AES_COPIES interleaved copies, so that the threads
// of a warp read different banks whatever their bytes are.

CONSTANT u32 aes_table[256] = AES_TABLE;

typedef struct {
    u32 entry[256][AES_COPIES];
} AesShared;

typedef struct {
    LOCAL const AesShared* shared;
    u32 copy_offset;
} Aes;

// The whole group calls this. Each copy is the one before it, turned left by `turn_bits`.
FUNCTION void copy_aes_table(LOCAL AesShared* shared, u32 turn_bits) {
    for (u32 i = local_id(); i < 256 * AES_COPIES; i += THREADS) {
        shared->entry[i / AES_COPIES][i % AES_COPIES] = rotl32(aes_table[i / AES_COPIES], i * turn_bits);
    }
    sync_local();
}

FUNCTION Aes aes_copy(LOCAL const AesShared* shared, u32 copy) {
    const Aes aes = {shared, copy % AES_COPIES * 4};
    return aes;
}

// The whole group calls this. Threads that look up different bytes at once should name different copies.
FUNCTION Aes load_aes(LOCAL AesShared* shared, u32 copy) {
    copy_aes_table(shared, 0);
    return aes_copy(shared, copy);
}

FUNCTION u32 aes_lookup(Aes aes, u32 word, u32 byte) {
    return *(LOCAL const u32*)((LOCAL const u8*)aes.shared + scaled_byte(word, byte, 4 * AES_COPIES, aes.copy_offset));
}

FUNCTION u32 aes_column(Aes aes, u32 a, u32 b, u32 c, u32 d) {
    return aes_lookup(aes, a, 0) ^ rotl32(aes_lookup(aes, b, 1), 8) ^ rotl32(aes_lookup(aes, c, 2), 16) ^
           rotl32(aes_lookup(aes, d, 3), 24);
}

FUNCTION u32x4 aes_round(Aes aes, u32x4 x, u32x4 key) {
    return key ^ make_u32x4(aes_column(aes, x.x, x.y, x.z, x.w), aes_column(aes, x.y, x.z, x.w, x.x),
                            aes_column(aes, x.z, x.w, x.x, x.y), aes_column(aes, x.w, x.x, x.y, x.z));
}
