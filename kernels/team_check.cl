// Passes words around each team in both ways that the kernels do. gpu/exchange_check.cpp knows the answer.
KERNEL check_teams(GLOBAL u32* words) {
    SHARED(Mailboxes, mailboxes);
    SHARED(ThreadWords, shown);
    const u32 team = local_id() / TEAM_LANES * TEAM_LANES;
    u32 word = global_id();
    KEEP_LOOP for (u32 step = 0; step < STEPS; ++step) {
        word = word * 33 + broadcast(word, step, &mailboxes);
        shown.word[local_id()] = word;
        sync_team();
        word = rotl32(word, 7) ^ shown.word[team + (local_id() + step) % TEAM_LANES];
        sync_team();
    }
    words[global_id()] = word;
}
