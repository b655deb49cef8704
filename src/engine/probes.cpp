#include "engine/probes.hpp"

#include "core/error.hpp"

namespace adit::engine {

std::vector<Hit> probe(Searcher& searcher, const Job& job, u64 round, u64 count, const std::stop_token& stop) {
    std::vector<Attempt> attempts;
    for (u64 i = round * count + 1; attempts.size() < count; ++i)
        attempts.push_back({job.work, job.nonces.prefix | (i * 0x9e3779b97f4a7c15 & job.nonces.free_mask())});

    const std::vector<Digest> digests = searcher.hash(attempts, stop);
    std::vector<Hit> answers(count);
    for (size_t i = 0; i < count; ++i) answers[i] = {attempts[i].nonce, digests.at(i)};
    return answers;
}

void check_known_answers(std::span<const Hit> answers, Hasher& hasher, const Work& work, const std::stop_token& stop) {
    for (const auto& [nonce, digest] : answers) {
        const Digest expected = hasher.hash(work, nonce, stop);
        if (digest != expected)
            throw Error("failed the known-answer test for {}: nonce {:016x} gave {} where the CPU has {}",
                        work.algorithm->name, nonce, to_hex(digest.hash), to_hex(expected.hash));
    }
}

}  // namespace adit::engine
