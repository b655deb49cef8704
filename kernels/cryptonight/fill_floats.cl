// cn/gpu's fill. Its 512-byte pieces do not depend on each other; a step writes one for each lane.
KERNEL fill_floats(STAGE_PARAMETERS) {
    GLOBAL const HashState* state = states + hash_id();
    KEEP_LOOP for (u32 piece = begin * LANES + lane_id(); piece < min(end * LANES, (u32)(PAD_BYTES / 512));
                   piece += LANES) {
        u64 keccak[25];
        UNROLL for (u32 i = 0; i < 25; ++i) keccak[i] = state->keccak[i];
        keccak[0] ^= piece;

        GLOBAL u32x4* place = own_pad() + piece * 32;
        KEEP_LOOP for (u32 part = 0; part < 3; ++part) {
            keccak_permute(keccak);
            const u32 blocks = part == 0 ? 10 : 11;
            UNROLL for (u32 i = 0; i < 11; ++i) {
                if (i < blocks) place[i] = join_halves(keccak[2 * i], keccak[2 * i + 1]);
            }
            place += blocks;
        }
    }
}
