#pragma once

#include <deque>
#include <unordered_set>

#include "server/server.hpp"

namespace adit::server {

/// A job, before a dialect gives it a target and a miner's part of the nonces.
struct Round {
    u64 number = 0;
    u64 generation = 0;  ///< Counts the clean jobs up to this one.
    JobPtr job;
    std::string seed_hex;  ///< It takes too long to compute for each miner.
    u64 difficulty = 0;    ///< For miners that have none of their own.
    bool is_from_node = false;
    std::unordered_set<u64> claimed;  ///< The keys of its shares, to tell a duplicate.

    const Work& work() const { return job->work; }

    /// `wanted`, or less where a miner would otherwise keep blocks to itself.
    u64 capped(u64 wanted) const;
};

/// The last few rounds. Shares of older ones are refused.
class Rounds {
public:
    static constexpr size_t kept_generations = 4;
    static constexpr size_t most_kept = 16;

    explicit Rounds(bool are_from_node) : are_from_node_(are_from_node) {}

    /// A job that only repeats the current round's work, as after a new connection to the node, begins no new round.
    void add(const JobPtr& job, u64 difficulty);

    /// Null before the first job.
    std::shared_ptr<const Round> current() const { return rounds_.empty() ? nullptr : rounds_.back(); }

    /// Null if the round has been forgotten. Throws InputError if there never was one.
    std::shared_ptr<Round> find(u64 number) const;

    /// For the dialects that have no job ids. 0 if the header is of no recent round.
    u64 number_of(const Hash256& header) const;

private:
    bool are_from_node_;
    std::deque<std::shared_ptr<Round>> rounds_;
    std::deque<u64> header_starts_;  ///< Of many more rounds, the latest first.
};

}  // namespace adit::server
