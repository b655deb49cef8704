// Absorbs each hash's input into its Keccak state.
//
// `inputs` begins with the place of each input in it. An input is its number of 136-byte blocks, then those blocks,
// already padded. With `listed` set, each hash has its own. Mining has one, with a gap of four zero bytes at
// `nonce_offset` where hash i puts first_nonce + i.
KERNEL start(GLOBAL HashState* states, GLOBAL const u64* inputs, u32 listed, u32 nonce_offset, u32 first_nonce,
             u32 count) {
    GLOBAL const u64* input = inputs + inputs[listed ? min(global_id(), count - 1) : 0];
    const u64 nonce = listed ? 0 : first_nonce + global_id();
    GLOBAL HashState* state = states + global_id();

    u64 keccak[25];
    UNROLL for (u32 i = 0; i < 25; ++i) keccak[i] = 0;
    KEEP_LOOP for (u32 block = 0; block < (u32)input[0]; ++block) {
        UNROLL for (u32 i = 0; i < 17; ++i) {
            const u32 lane = 17 * block + i;
            const i32 shift = 8 * (i32)(nonce_offset - 8 * lane);
            keccak[i] ^= input[1 + lane];
            if (shift > -32 && shift < 64) keccak[i] ^= shift < 0 ? nonce >> -shift : nonce << shift;
        }
        if (block == 0) state->input_tweak = keccak[4] >> 24 | keccak[5] << 40;
        keccak_permute(keccak);
    }
    UNROLL for (u32 i = 0; i < 25; ++i) state->keccak[i] = keccak[i];
}
