// Autolykos2, one nonce for each thread. The header is the header hash and the height.
//
// The two lanes of a team share their sums: each reads one half of every entry, so that an entry is one request. The
// card holds the first HELD_ENTRIES of the table's ENTRIES, and computes the others whenever a hash needs them.

#define TERMS 32
#define LACKS_ENTRIES (HELD_ENTRIES < ENTRIES)

typedef struct {
    u32x4 seed[2][THREADS];  // Its words are big-endian, so that a window is a shift of two of them.
    u32x4 sum[2][THREADS];
    u32 carry[THREADS];  // From the lower half of the sum, which the upper one still lacks.
#if LACKS_ENTRIES
    u32 wanted_count[2];
    u32 wanted[THREADS];
    u32x4 computed[2][THREADS];
#endif
} Shared;

// The entry that is picked by the four bytes from byte `k % 4` of `word` on.
FUNCTION u32 window_index(u32 word, u32 next_word, u32 k) {
    return (k % 4 == 0 ? word : funnel_left(next_word, word, 8 * (k % 4))) % ENTRIES;
}

FUNCTION void read_pair(u32* words, LOCAL const u32x4 (*blocks)[THREADS], u32 thread) {
    UNROLL for (u32 i = 0; i < 2; ++i) set_block(words, i, blocks[i][thread]);
}

FUNCTION void write_pair(LOCAL u32x4 (*blocks)[THREADS], u32 thread, const u32* words) {
    UNROLL for (u32 i = 0; i < 2; ++i) blocks[i][thread] = block_at(words, i);
}

FUNCTION void add_number(u32* sum, const u32* term) {
    u64 column = 0;
    UNROLL for (u32 i = 0; i < 8; ++i) {
        column = (column >> 32) + sum[i] + term[i];
        sum[i] = low_word(column);
    }
}

#if LACKS_ENTRIES

FUNCTION u32 own_seed_word(u32 i, LOCAL const Shared* shared) {
    return word_of(shared->seed[i / 4 % 2][local_id()], i % 4);
}

// Adds the entries of those windows of this thread's seed that have their bit set in `windows`. An entry costs as much
// as 20 hashes and few threads need one, so the group lists them, and computes them with all threads of a warp busy.
FUNCTION void add_computed(u32* sum, u32 windows, u32 height, u32 turn, LOCAL Shared* shared) {
    u32 slot = atomic_add(&shared->wanted_count[turn], popcount(windows));
    sync_local();
    const u32 total = shared->wanted_count[turn];
    // A short list would otherwise go to the same scheduler in every group.
    const u32 task = (local_id() + group_id() * (NVIDIA_SM ? 32 : 64)) % THREADS;
    KEEP_LOOP for (u32 first = 0; first < total; first += THREADS) {
        u32 listed_from = slot, entry[8];
        KEEP_LOOP for (; windows != 0 && slot < first + THREADS; ++slot) {
            const u32 k = 31 - clz(windows);
            windows ^= 1u << k;
            shared->wanted[slot - first] =
                window_index(own_seed_word(k / 4, shared), own_seed_word(k / 4 + 1, shared), k);
        }
        sync_local();
        if (first + task < total) {
            compute_entry(entry, shared->wanted[task], height);
            write_pair(shared->computed, task, entry);
        }
        sync_local();
        KEEP_LOOP for (; listed_from < slot; ++listed_from) {
            read_pair(entry, shared->computed, listed_from - first);
            add_number(sum, entry);
        }
    }
}

FUNCTION u32 lacking_windows(LOCAL const Shared* shared) {
    u32 seed[8], windows = 0;
    read_pair(seed, shared->seed, local_id());
    UNROLL for (u32 k = 0; k < TERMS; ++k) {
        if (window_index(seed[k / 4], seed[(k / 4 + 1) % 8], k) >= HELD_ENTRIES) windows |= 1u << k;
    }
    return windows;
}

#endif

// `message` is the header hash and the nonce.
FUNCTION void read_first_entry(u32* entry, const u32* message, u32 height, const Table* table, LOCAL Shared* shared) {
    u32 digest[8];
    blake2b_short(digest, message, 40);
    const u32 index = (u32)(join_words(swap_bytes(digest[7]), swap_bytes(digest[6])) % ENTRIES);
    const bool is_held = !LACKS_ENTRIES || index < HELD_ENTRIES;
    UNROLL for (u32 i = 0; i < 2; ++i) {
        set_block(entry, i, is_held ? *table_address(table, index, 2, i) : make_u32x4(0, 0, 0, 0));
    }
#if LACKS_ENTRIES
    if (local_id() < 2) shared->wanted_count[local_id()] = 0;
    shared->seed[0][local_id()] = shared->seed[1][local_id()] = make_u32x4(index, 0, 0, 0);
    sync_local();
    add_computed(entry, is_held ? 0 : 1, height, 0, shared);
#endif
}

FUNCTION void make_seed(Input input, const Table* table, LOCAL Shared* shared) {
    // The first entry, the header hash and the nonce. The entry's zero byte is not hashed.
    u32 words[19], entry[8], seed[8];
    UNROLL for (u32 i = 0; i < 8; ++i) words[8 + i] = input.header[i];
    words[16] = swap_bytes(high_word(input.nonce));
    words[17] = swap_bytes(low_word(input.nonce));
    words[18] = 0;
    read_first_entry(entry, words + 8, input.header[8], table, shared);
    reverse_bytes(words, entry);
    UNROLL for (u32 i = 0; i < 18; ++i) words[i] = funnel_right(words[i], words[i + 1], 8);
    blake2b_short(seed, words, 71);
    UNROLL for (u32 i = 0; i < 8; ++i) seed[i] = swap_bytes(seed[i]);
    write_pair(shared->seed, local_id(), seed);
}

// Sums this lane's half of the held entries that the seed of the thread `owner` picks, READS at a time.
FUNCTION void sum_half(u32 owner, const Table* table, LOCAL Shared* shared) {
    u32 seed[8];
    read_pair(seed, shared->seed, owner);
    u64 columns[4] = {0, 0, 0, 0};
    KEEP_LOOP for (u32 done = 0; done < TERMS; done += READS) {
        u32x4 data[READS];
        UNROLL for (u32 k = 0; k < READS; ++k) {
            const u32 index = window_index(seed[k / 4], seed[(k / 4 + 1) % 8], k);
            const bool is_held = !LACKS_ENTRIES || index < HELD_ENTRIES;
            data[k] = is_held ? table_read(table, index, 2, team_lane()) : make_u32x4(0, 0, 0, 0);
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
    make_seed(input, &table, &shared);
    sync_team();
    KEEP_LOOP for (u32 lane = 0; lane < TEAM_LANES; ++lane) sum_half(team_start() + lane, &table, &shared);
    sync_team();

    u32 sum[8], message[8], hash[8];
    const u32 carry[8] = {0, 0, 0, 0, shared.carry[local_id()], 0, 0, 0};
    read_pair(sum, shared.sum, local_id());
    add_number(sum, carry);
#if LACKS_ENTRIES
    add_computed(sum, lacking_windows(&shared), input.header[8], 1, &shared);
#endif
    reverse_bytes(message, sum);
    blake2b_short(hash, message, 32);
    if (meets_target(hash, target) && global_id() < count) report_hash(hits, global_id(), hash);
}
