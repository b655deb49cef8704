#pragma once

#include <exception>
#include <functional>

#include "algo/fault.hpp"
#include "cpu/verifier.hpp"
#include "judge/card_hasher.hpp"

namespace adit::judge {

/// A share to judge.
struct Submission {
    Attempt attempt;
    Answer answer;
    Target target;
    std::optional<Target> block_target;  ///< It is no easier than `target`.
    double hashes_per_unit = 1;          ///< The unit of the ruling's difficulty.
};

struct Ruling {
    Fault fault = Fault::above_target;  ///< It means nothing beside a failure.
    std::optional<Digest> digest;       ///< The true one, if the share was hashed.
    double difficulty = 0;              ///< That the digest reaches.
    bool is_block = false;              ///< Whether the digest meets the block's target, whatever was claimed.
    std::exception_ptr failure;         ///< Why the share could not be judged.
};

/// Judges batches of shares on several threads or a card, for the C interface and `adit verify`. Any number of threads
/// may call it at once.
class Judge {
public:
    struct Options {
        u32 threads = 1;
        /// What claim_misses_target() is left unhashed if its light cache would have this size or more.
        std::optional<u64> refuse_early_from_bytes;
        std::function<void(size_t)> on_hashed;  ///< Optional. It hears, on any thread, how many more are done.
    };

    /// `verifier` outlives the judge, and so does `card`, which may be null.
    Judge(cpu::Verifier& verifier, CardHasher* card, Options options)
        : verifier_(verifier), card_(card), options_(std::move(options)) {}

    /// On the calling thread. Throws what a Hasher throws.
    Ruling rule(const Submission& share) const;

    /// The rulings in order. A failure to hash stays with the shares that it hits. Throws Cancelled if `stop` fires.
    std::vector<Ruling> rule_all(std::span<const Submission> shares, const std::stop_token& stop) const;

private:
    class BatchRun;

    bool is_refused_early(const Submission& share) const {
        return options_.refuse_early_from_bytes &&
               share.attempt.work.table.cache_bytes >= *options_.refuse_early_from_bytes &&
               claim_misses_target(share.attempt, share.answer, share.target);
    }

    cpu::Verifier& verifier_;
    CardHasher* card_;
    Options options_;
};

}  // namespace adit::judge
