// What a hash keeps in global memory between launches, beside its scratchpad of PAD_BYTES. Those begin PAD_STRIDE
// apart.
//
// The long stages (fill, loop, absorb) run steps `begin` to `end` of their work in one launch, so that the host can
// abandon a batch at short notice. Each gives a hash LANES threads. Batches are whole work groups.

// The variables of the main loop.
typedef struct {
    u32x4 a, b, e;
    u32x4 extra;  // cn/r's registers, or the floats of cn/ccx and cn/gpu.
    u64 quotient;
    u32 root;
    u32 address;
} Loop;

// gpu/cryptonight/batch.cpp knows its size.
typedef struct {
    u64 keccak[25];
    u64 input_tweak;  // Input bytes 35 to 42.
    u32x4 blocks[8];  // What fill and absorb are encrypting.
    Loop loop;
} HashState;

#define STAGE_PARAMETERS GLOBAL u32x4 *pads, GLOBAL HashState *states, u32 begin, u32 end

#define hash_id() (global_id() / LANES)
#define lane_id() (local_id() % LANES)
#define own_pad() (pads + (u64)hash_id() * (PAD_STRIDE / 16))

// Block n of the Keccak state.
FUNCTION u32x4 keccak_block(GLOBAL const HashState* state, u32 n) {
    return join_halves(state->keccak[2 * n], state->keccak[2 * n + 1]);
}

FUNCTION u32x4 add_halves(u32x4 a, u32x4 b) {
    return join_halves(low_half(a) + low_half(b), high_half(a) + high_half(b));
}

// The loop as the last launch left it, or as it begins.
FUNCTION Loop resume_loop(GLOBAL const HashState* state, u32 begin) {
    if (begin != 0) return state->loop;
    Loop loop;
    loop.a = keccak_block(state, 0) ^ keccak_block(state, 2);
    loop.b = keccak_block(state, 1) ^ keccak_block(state, 3);
    loop.e = keccak_block(state, 4) ^ keccak_block(state, 5);
    loop.extra = make_u32x4(0, 0, 0, 0);
    loop.quotient = state->keccak[12];
    loop.root = low_word(state->keccak[13]);
    loop.address = loop.a.x;
    return loop;
}

// The product that the multiply step adds, high half first.
FUNCTION u32x4 multiply(u32x4 a, u32x4 b) {
    return join_halves(mul_hi64(low_half(a), low_half(b)), low_half(a) * low_half(b));
}

// Keeps a float's sign and fraction, and moves its magnitude into [2, 4).
FUNCTION float pin(float x) {
    return as_float(keep_and_set(as_uint(x), 0x807fffff, 0x40000000));
}

// A pinned float as a word.
FUNCTION u32 to_word(float pinned) {
    return (u32)(i32)(pinned * 536870880.0f);
}
