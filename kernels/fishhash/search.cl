// FishHash and KarlsenHashV2. Each thread opens and closes the hash of one nonce. In between, its team of 8 walks their
// hashes two at a time: lane i holds block i of both mixes, so a page arrives in one request, and a lane has six reads
// in flight.
//
// The header is BLAKE3's chain before the last block, and then that block's words before the nonce.

#define ROUNDS 32
#define TEAM_HASHES 2

typedef struct {
    u32x4 start[4][THREADS];
    union {
        u32 word[THREADS][8];
        u32x4 block[THREADS][2];
    } folded;
    u32 picks[THREADS][TEAM_HASHES];
    ThreadWords pages;  // Four for each of a team's hashes, of which the last is not used.
} Shared;

FUNCTION void open_hash(Input input, LOCAL Shared* shared) {
    u32 m[16], start[16];
    UNROLL for (u32 i = 0; i < 16; ++i) m[i] = i < NONCE_WORD ? input.header[(8 + i) % HEADER_WORDS] : 0;
    m[NONCE_WORD] = NONCE_IS_BIG_ENDIAN ? swap_bytes(high_word(input.nonce)) : low_word(input.nonce);
    m[NONCE_WORD + 1] = NONCE_IS_BIG_ENDIAN ? swap_bytes(low_word(input.nonce)) : high_word(input.nonce);
    blake3_compress(start, input.header, m, 4 * NONCE_WORD + 8, BLAKE3_LAST);
    UNROLL for (u32 i = 0; i < 4; ++i) {
        shared->start[i][local_id()] = i < 2 || START_IS_WIDE ? block_at(start, i) : make_u32x4(0, 0, 0, 0);
    }
}

// Each lane finds one page, so that the team pays for the remainder once a round.
FUNCTION void pick_pages(const u32x4* mix, u32 round, LOCAL Shared* shared) {
    UNROLL for (u32 n = 0; n < TEAM_HASHES; ++n) {
        shared->picks[local_id()][n] = mix[n].x ^ (PICKS_BY_WHOLE_MIX ? mix[n].y ^ mix[n].z ^ mix[n].w : 0);
    }
    sync_team();
    const u32 n = team_lane() / 4, i = team_lane() % 4, from = team_start() + i;
    u32 pick = shared->picks[from][n];
    if (PICKS_BY_WHOLE_MIX) pick ^= shared->picks[from + 3][n] ^ (i < 2 ? shared->picks[from + 6][n] : round);
    shared->pages.word[local_id()] = pick % PAGES;
    sync_team();
}

FUNCTION u32x4 multiply_add(u32x4 a, u32x4 b, u32x4 c) {
    return join_halves(low_half(a) * low_half(b) + low_half(c), high_half(a) * high_half(b) + high_half(c));
}

// Walks the hashes of the threads from `owner` on.
FUNCTION void walk(u32 owner, const Table* dataset, LOCAL Shared* shared) {
    const u32 lane = team_lane();
    u32x4 mix[TEAM_HASHES];
    UNROLL for (u32 n = 0; n < TEAM_HASHES; ++n) mix[n] = shared->start[lane % 4][owner + n];
    KEEP_LOOP for (u32 round = 0; round < ROUNDS; ++round) {
        pick_pages(mix, round, shared);
        u32x4 data[TEAM_HASHES][3];
        UNROLL for (u32 n = 0; n < TEAM_HASHES; ++n) {
            const u32x4 pages = shared->pages.block[team_start() / 4 + n];
            UNROLL for (u32 i = 0; i < 3; ++i) {
                data[n][i] = table_read(dataset, passed_index(word_of(pages, i), PAGES), TEAM_LANES, lane);
            }
        }
        UNROLL for (u32 n = 0; n < TEAM_HASHES; ++n) {
            mix[n] = multiply_add(data[n][0], fnv_block(mix[n], data[n][1]), mix[n] ^ data[n][2]);
        }
    }
    UNROLL for (u32 n = 0; n < TEAM_HASHES; ++n) shared->folded.word[owner + n][lane] = fold_block(mix[n]);
}

// The hash is the first 8 words of `out`.
FUNCTION void close_hash(u32* out, LOCAL const Shared* shared) {
    u32 chain[8] = BLAKE3_IV, m[16];
    if (START_IS_WIDE) {
        UNROLL for (u32 i = 0; i < 4; ++i) set_block(m, i, shared->start[i][local_id()]);
        blake3_compress(out, chain, m, 64, BLAKE3_FIRST);
        UNROLL for (u32 i = 0; i < 8; ++i) chain[i] = out[i];
    }
    UNROLL for (u32 i = 0; i < 2; ++i) set_block(m, i, shared->folded.block[local_id()][i]);
    UNROLL for (u32 i = 8; i < 16; ++i) m[i] = 0;
    blake3_compress(out, chain, m, 32, (START_IS_WIDE ? 0 : BLAKE3_FIRST) | BLAKE3_LAST);
}

// Threads past `count` run too, because their teams need them.
KERNEL search_fishhash(SEARCH_PARAMETERS) {
    SHARED(Shared, shared);
    const Table dataset = TABLE_ARGUMENTS;
    open_hash(read_input(inputs, listed, first_nonce, global_id(), count), &shared);
    sync_team();
    KEEP_LOOP for (u32 first = 0; first < TEAM_LANES; first += TEAM_HASHES) {
        walk(team_start() + first, &dataset, &shared);
    }
    sync_team();
    u32 hash[16];
    close_hash(hash, &shared);
    if (meets_target(hash, target) && global_id() < count) report_hash(hits, global_id(), hash);
}
