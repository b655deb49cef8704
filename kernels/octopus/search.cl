// Octopus, one nonce for each thread. While some warps evaluate their polynomials, the others keep the memory busy.
//
// A team of 8 walks its hashes TEAM_HASHES at a time, with lane i holding blocks i and 8 + i of their mixes.

#define ROUNDS 32

// Walks the hashes of those lanes that are their `owners`, and gives each of those its folded `mix`.
FUNCTION void walk(u32* mix, const u32* start, bool is_owner, const Table* dataset, LOCAL Warp* warp) {
    const u32 lane = team_lane(), own = lane % TEAM_HASHES;
    LOCAL TeamRoom* room = &warp->kept.spare.team[warp_lane() / TEAM_LANES];
    sync_team();
    if (is_owner) {
        UNROLL for (u32 i = 0; i < 4; ++i) room->start[own][i] = block_at(start, i);
    }
    sync_team();
    u32x4 low[TEAM_HASHES], high[TEAM_HASHES];
    UNROLL for (u32 n = 0; n < TEAM_HASHES; ++n) low[n] = high[n] = room->start[n][lane % 4];
    sync_team();

    // Teams' rooms begin in the same bank, so each uses other words of its own.
    const u32 place = warp_lane() / TEAM_LANES * 8;
    KEEP_LOOP for (u32 round = 0; round < ROUNDS; ++round) {
        // One lane holds the picking word of every mix, and each hash's owner has its value.
        if (lane == round / 4) {
            UNROLL for (u32 n = 0; n < TEAM_HASHES; ++n) room->word[place + n] = word_of(low[n], round % 4);
        }
        const u32 salt = start[0] ^ round ^ kept_value(round, warp);
        sync_team();
        const u32 page = fnv(salt, room->word[place + own]) % PAGES;
        if (is_owner) room->word[place + 4 + own] = page;
        sync_team();

        const u32x4 pages = room->block[place / 4 + 1];
        u32x4 data[TEAM_HASHES][2];
        UNROLL for (u32 n = 0; n < TEAM_HASHES; ++n) {
            GLOBAL const u32x4* own_block = table_address(dataset, passed_index(word_of(pages, n), PAGES), 16, lane);
            UNROLL for (u32 i = 0; i < 2; ++i) data[n][i] = TABLE_LOAD(own_block + TEAM_LANES * i);
        }
        UNROLL for (u32 n = 0; n < TEAM_HASHES; ++n) {
            low[n] = fnv_block(low[n], data[n][0]);
            high[n] = fnv_block(high[n], data[n][1]);
        }
    }

    UNROLL for (u32 n = 0; n < TEAM_HASHES; ++n) {
        room->word[32 + 8 * n + lane] = fnv(fold_block(low[n]), fold_block(high[n]));
    }
    sync_team();
    if (is_owner) {
        UNROLL for (u32 i = 0; i < 2; ++i) set_block(mix, i, room->block[8 + 2 * own + i]);
    }
}

FUNCTION void open_hash(u32* start, GLOBAL const u32* header, LOCAL const Warp* warp) {
    u64 state[25];
    UNROLL for (u32 i = 0; i < 4; ++i) state[i] = join_words(header[2 * i], header[2 * i + 1]);
    state[4] = 0;
    UNROLL for (u32 r = 0; r < ROUNDS; ++r) state[4] = state[4] * 0x01000193 ^ kept_value(r, warp);
    keccak512(state, 5);
    UNROLL for (u32 i = 0; i < 16; ++i) start[i] = i % 2 == 0 ? low_word(state[i / 2]) : high_word(state[i / 2]);
}

// The job's tables come before the inputs, which all have its header. The first warp begins at the multiple of 32 below
// `first_nonce`, and a listed nonce has a warp to itself. Nonces that were not asked for are hashed too, because their
// warps need them.
KERNEL search_octopus(SEARCH_PARAMETERS) {
    LARGE_SHARED(Warps, warps);
    LOCAL Warp* warp = &warps->warp[local_id() / 32];
    const Table dataset = TABLE_ARGUMENTS;
    GLOBAL const u32x4* tables = (GLOBAL const u32x4*)inputs;
    inputs = (GLOBAL const Input*)(tables + JOB_TABLE_BLOCKS);

    u32 coefficients[32];
    const u64 nonce = listed ? inputs[min(global_id() / 32, count - 1)].nonce / 32 * 32 + warp_lane()
                             : first_nonce / 32 * 32 + global_id();
    draw_coefficients(coefficients, inputs->header, nonce);
    evaluate(coefficients, tables, warp);
    sync_warp();

    u32 start[16], mix[8] = {0, 0, 0, 0, 0, 0, 0, 0};
    open_hash(start, inputs->header, warp);
    KEEP_LOOP for (u32 pass = 0; pass < TEAM_LANES / TEAM_HASHES; ++pass) {
        walk(mix, start, team_lane() / TEAM_HASHES == pass, &dataset, warp);
    }

    u64 state[25];
    UNROLL for (u32 i = 0; i < 8; ++i) state[i] = join_words(start[2 * i], start[2 * i + 1]);
    UNROLL for (u32 i = 0; i < 4; ++i) state[8 + i] = join_words(mix[2 * i], mix[2 * i + 1]);
    keccak256(state, 12);
    u32 hash[8];
    UNROLL for (u32 i = 0; i < 8; ++i) hash[i] = i % 2 == 0 ? low_word(state[i / 2]) : high_word(state[i / 2]);
    if (!meets_target(hash, target)) return;
    const u32 index = listed ? global_id() / 32 : global_id() - low_word(first_nonce) % 32;
    if (index < count && (!listed || inputs[index].nonce % 32 == warp_lane())) report_hash(hits, index, hash);
}
