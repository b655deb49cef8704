#pragma once

#include <map>
#include <mutex>

#include "core/clock.hpp"
#include "server/server.hpp"

namespace adit::server {

/// What a server's miners have done, in bounded memory. Any thread may call it.
class Workers {
public:
    static constexpr std::chrono::hours time_kept{1};
    static constexpr size_t most_departed = 10'000;

    void on_login(const Miner& miner);
    /// These are for a miner that has logged in.
    void on_leaving(const Miner& miner);
    void on_difficulty(const Miner& miner, u64 difficulty);
    /// `hashes` is what the share adds to a rate.
    void on_share(const Miner& miner, Outcome outcome, u64 hashes);
    void on_block(const Miner& miner);

    Counts counts() const;
    std::vector<Worker> list() const;

private:
    using Key = std::pair<std::string, std::string>;
    using Departures = std::multimap<Clock::time_point, Key>;

    struct Record {
        Worker worker;
        Clock::time_point first_seen;
        std::optional<Clock::time_point> last_share;
        double faded_hashes = 0;  ///< As they stood at the last share.
        std::optional<Departures::iterator> departure;

        double hashes_at(Clock::time_point now) const;
    };

    static Key key_of(const Miner& miner) { return {miner.login, miner.address.host}; }

    mutable std::mutex mutex_;
    Counts counts_;
    std::map<Key, Record> records_;
    Departures departures_;
};

}  // namespace adit::server
