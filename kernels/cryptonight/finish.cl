// Turns each absorbed state into its hash, and reports those whose top 64 bits are at most `target`.
KERNEL finish(GLOBAL const HashState* states, GLOBAL Hits* hits, u32 count, u64 target) {
    SHARED(AesShared, shared);
    const Aes aes = load_aes(&shared, local_id());
    if (global_id() >= count) return;

    GLOBAL const HashState* state = states + global_id();
    u64 keccak[25], digest[4];
    UNROLL for (u32 i = 0; i < 25; ++i) keccak[i] = state->keccak[i];
    UNROLL for (u32 i = 0; i < 8; ++i) {
        keccak[8 + 2 * i] = low_half(state->blocks[i]);
        keccak[9 + 2 * i] = high_half(state->blocks[i]);
    }
    keccak_permute(keccak);

#if FINALISERS
    const u32 choice = (u32)keccak[0] & 3;
    if (choice == 0) blake256(digest, keccak);
    if (choice == 1) groestl256(digest, keccak, aes);
    if (choice == 2) jh256(digest, keccak);
    if (choice == 3) skein256(digest, keccak);
#else
    UNROLL for (u32 i = 0; i < 4; ++i) digest[i] = keccak[i];
#endif

    if (digest[3] > target) return;
    u32 hash[8], no_mix[8];
    UNROLL for (u32 i = 0; i < 8; ++i) {
        hash[i] = i % 2 == 0 ? low_word(digest[i / 2]) : high_word(digest[i / 2]);
        no_mix[i] = 0;
    }
    report_hit(hits, global_id(), hash, no_mix);
}
