// Autolykos2, one nonce for each thread. The header is the header hash and the height.
//
// The two lanes of a team share their sums: each reads one half of every entry, so that an entry is one request.
//
// The card holds the first HELD_ENTRIES of the table's ENTRIES. Computing one of the others takes as long as 20 hashes,
// and any nonce is as good as the next. So it pays only for a listed nonce, and mining skips those that need one.

#define TERMS 32
#define READS 8  // In flight for each thread. More are no faster.
#define LACKS_ENTRIES (HELD_ENTRIES < ENTRIES)

typedef struct {
    u32x4 seed[2][THREADS];  // Its words are big-endian, so that a window is a shift of two of them.
    u32x4 sum[2][THREADS];
    u32 carry[THREADS];  // From the lower half of the sum, which the upper one still lacks.
#if LACKS_ENTRIES
    u32 is_skipped[THREADS];
    u32 skipped;
#endif
} Shared;

// The entry that is picked by the four bytes from byte `k % 4` of `word` on.
FUNCTION u32 window_index(u32 word, u32 next_word, u32 k) {
    return (k % 4 == 0 ? word : funnel_left(next_word, word, 8 * (k % 4))) % ENTRIES;
}

FUNCTION void add_number(u32* sum, const u32* term) {
    u64 column = 0;
    UNROLL for (u32 i = 0; i < 8; ++i) {
        column = (column >> 32) + sum[i] + term[i];
        sum[i] = low_word(column);
    }
}

FUNCTION bool is_held(u32 index) {
    return !LACKS_ENTRIES || index < HELD_ENTRIES;
}

// Returns whether the seed is right, which it is not if its entry is missing and `may_compute` is false.
FUNCTION bool make_seed(u32* seed, Input input, bool may_compute, const Table* table) {
    // The first entry, the header hash and the nonce. The entry's zero byte is not hashed.
    u32 words[19], digest[8], entry[8];
    UNROLL for (u32 i = 0; i < 8; ++i) words[8 + i] = input.header[i];
    words[16] = swap_bytes(high_word(input.nonce));
    words[17] = swap_bytes(low_word(input.nonce));
    words[18] = 0;
    blake2b_short(digest, words + 8, 40);
    const u32 index = (u32)(join_words(swap_bytes(digest[7]), swap_bytes(digest[6])) % ENTRIES);
    UNROLL for (u32 i = 0; i < 2; ++i) set_block(entry, i, *table_address(table, is_held(index) ? index : 0, 2, i));
    if (!is_held(index) && may_compute) compute_entry(entry, index, input.header[8]);

    reverse_bytes(words, entry);
    UNROLL for (u32 i = 0; i < 18; ++i) words[i] = funnel_right(words[i], words[i + 1], 8);
    blake2b_short(seed, words, 71);
    UNROLL for (u32 i = 0; i < 8; ++i) seed[i] = swap_bytes(seed[i]);
    return is_held(index) || may_compute;
}

FUNCTION bool holds_all_terms(const u32* seed) {
    u32 last = 0;
    UNROLL for (u32 k = 0; k < TERMS; ++k) last = max(last, window_index(seed[k / 4], seed[(k / 4 + 1) % 8], k));
    return is_held(last);
}

FUNCTION u32 own_seed_word(u32 i, LOCAL const Shared* shared) {
    return word_of(shared->seed[i / 4 % 2][local_id()], i % 4);
}

FUNCTION void add_missing_terms(u32* sum, u32 height, LOCAL const Shared* shared) {
    KEEP_LOOP for (u32 k = 0; k < TERMS; ++k) {
        const u32 index = window_index(own_seed_word(k / 4, shared), own_seed_word(k / 4 + 1, shared), k);
        if (is_held(index)) continue;
        u32 entry[8];
        compute_entry(entry, index, height);
        add_number(sum, entry);
    }
}

// Tells the team whether this thread's nonce is skipped, and the host how many of the group's are.
FUNCTION void tell_skipped(bool is_skipped, GLOBAL Hits* hits, LOCAL Shared* shared) {
#if LACKS_ENTRIES
    shared->is_skipped[local_id()] = is_skipped;
    if (local_id() == 0) shared->skipped = 0;
    sync_local();
    if (is_skipped) atomic_increment(&shared->skipped);
    sync_local();
    if (local_id() == 0) atomic_add(&hits->skipped, shared->skipped);
#endif
}

// Sums this lane's half of the held entries that the seed of the thread `owner` picks, READS at a time.
FUNCTION void sum_half(u32 owner, const Table* table, LOCAL Shared* shared) {
#if LACKS_ENTRIES
    if (shared->is_skipped[owner]) return;
#endif
    u32 seed[8];
    UNROLL for (u32 i = 0; i < 2; ++i) set_block(seed, i, shared->seed[i][owner]);
    u64 columns[4] = {0, 0, 0, 0};
    KEEP_LOOP for (u32 done = 0; done < TERMS; done += READS) {
        u32x4 data[READS];
        UNROLL for (u32 k = 0; k < READS; ++k) {
            const u32 index = window_index(seed[k / 4], seed[(k / 4 + 1) % 8], k);
            data[k] = is_held(index) ? table_read(table, index, 2, team_lane()) : make_u32x4(0, 0, 0, 0);
        }
        UNROLL for (u32 k = 0; k < READS; ++k) {
            UNROLL for (u32 i = 0; i < 4; ++i) columns[i] += word_of(data[k], i);
        }
        u32 turned[8];
        UNROLL for (u32 i = 0; i < 8; ++i) turned[i] = seed[(i + READS / 4) % 8];
        UNROLL for (u32 i = 0; i < 8; ++i) seed[i] = turned[i];
    }
    UNROLL for (u32 i = 1; i < 4; ++i) columns[i] += high_word(columns[i - 1]);
    shared->sum[team_lane()][owner] =
        make_u32x4(low_word(columns[0]), low_word(columns[1]), low_word(columns[2]), low_word(columns[3]));
    if (team_lane() == 0) shared->carry[owner] = high_word(columns[3]);
}

// Threads past `count` run too, because their teams need them.
KERNEL search_autolykos(SEARCH_PARAMETERS) {
    SHARED(Shared, shared);
    const Table table = TABLE_ARGUMENTS;
    const Input input = read_input(inputs, listed, first_nonce, global_id(), count);
    u32 seed[8];
    const bool has_seed = make_seed(seed, input, listed, &table);
    const bool is_skipped = !listed && global_id() < count && !(has_seed && holds_all_terms(seed));
    UNROLL for (u32 i = 0; i < 2; ++i) shared.seed[i][local_id()] = block_at(seed, i);
    tell_skipped(is_skipped, hits, &shared);
    sync_team();
    KEEP_LOOP for (u32 lane = 0; lane < TEAM_LANES; ++lane) sum_half(team_start() + lane, &table, &shared);
    sync_team();
    if (is_skipped) return;

    u32 sum[8], message[8], hash[8];
    const u32 carry[8] = {0, 0, 0, 0, shared.carry[local_id()], 0, 0, 0};
    UNROLL for (u32 i = 0; i < 2; ++i) set_block(sum, i, shared.sum[i][local_id()]);
    add_number(sum, carry);
    if (LACKS_ENTRIES && listed) add_missing_terms(sum, input.header[8], &shared);
    reverse_bytes(message, sum);
    blake2b_short(hash, message, 32);
    if (meets_target(hash, target) && global_id() < count) report_hash(hits, global_id(), hash);
}
