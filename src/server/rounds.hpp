#pragma once

#include <deque>
#include <random>
#include <unordered_set>

#include "server/server.hpp"

namespace adit::server {

/// A made-up job, before a dialect gives it a target and a miner's part of the nonces.
struct Round {
    u64 number = 0;
    Work work;
    u64 difficulty = 0;
    std::unordered_set<u64> claimed;  ///< The keys of its shares, to tell a duplicate.

    std::string id() const;
};

/// Makes up jobs, and remembers the last few.
class Rounds {
public:
    /// Shares of older rounds than these are refused.
    static constexpr size_t kept = 4;

    /// Makes the first round. Throws InputError if the settings allow none.
    explicit Rounds(const Settings& settings);

    /// The height stays where it is if the next is past what the algorithm can hash.
    void advance(u64 difficulty);

    const Round& current() const { return *rounds_.back(); }

    /// Null if the round has been forgotten. Throws InputError if there never was one.
    std::shared_ptr<Round> find(u64 number) const;

    /// The number of the round that gave out this id or header hash.
    static u64 number_in(std::string_view id) { return parse_hex_number(id, "the job's id"); }
    static u64 number_in(const Hash256& header) { return load<u64>(header.data()); }

private:
    void add(u64 height, u64 difficulty);
    Work make_work(u64 number, u64 height);

    const Algorithm& algorithm_;
    u32 jobs_per_height_;
    std::mt19937_64 random_;
    std::deque<std::shared_ptr<Round>> rounds_;
};

}  // namespace adit::server
