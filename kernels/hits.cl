// How a search hands its results to the host. gpu/hit_buffer.cpp has the same layout.

typedef struct {
    u32 index;  // Of the nonce within the launch.
    u32 hash[8];
    u32 mix[8];
} Hit;

// Every hit is counted and those that fit are stored, which lets the host see an overflow.
typedef struct {
    u32 count;
    u32 capacity;
    u32 skipped;  // Nonces that were not hashed, in all launches so far.
    Hit hit[1];
} Hits;

FUNCTION void report_hit(GLOBAL Hits* hits, u32 index, const u32* hash, const u32* mix) {
    const u32 slot = atomic_increment(&hits->count);
    if (slot >= hits->capacity) return;
    GLOBAL Hit* hit = (GLOBAL Hit*)hits->hit + slot;
    hit->index = index;
    UNROLL for (u32 i = 0; i < 8; ++i) {
        hit->hash[i] = hash[i];
        hit->mix[i] = mix[i];
    }
}

// For a family without a mix.
FUNCTION void report_hash(GLOBAL Hits* hits, u32 index, const u32* hash) {
    const u32 no_mix[8] = {0, 0, 0, 0, 0, 0, 0, 0};
    report_hit(hits, index, hash, no_mix);
}
