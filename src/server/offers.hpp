#pragma once

#include "server/difficulty.hpp"
#include "server/rounds.hpp"

namespace adit::server {

/// A round at one miner's difficulty.
struct Offer {
    std::shared_ptr<const Round> round;
    u64 difficulty = 0;
    u64 revision = 0;  ///< How often the round has gone to this miner before, at other difficulties.
    bool is_clean = true;

    /// Miners ignore a job whose id they have seen, so each revision has its own.
    std::string id() const;

    /// Throws InputError.
    static u64 round_number_in(std::string_view id);
};

/// What one miner has been offered.
class Offers {
public:
    /// A miner need not know of a change yet, so its share passes at the easiest difficulty that the round has had.
    /// It counts towards a rate only if it meets the latest, since the miner may just as well know.
    struct Terms {
        u64 easiest = 0;
        u64 latest = 0;
    };

    explicit Offers(const Rounds& rounds) : rounds_(rounds) {}

    /// Returns whether there is a new offer to send. With a zero interval, the difficulty is each round's own.
    bool update(Seconds share_interval, bool has_waiting_shares);

    /// Null before the first.
    const Offer* latest() const { return latest_.round ? &latest_ : nullptr; }

    Terms terms_of(const Round& round) const;

    /// For a right share that has met Terms::latest.
    void credit(u64 difficulty);

private:
    const Rounds& rounds_;
    std::optional<DifficultyRule> rule_;
    Offer latest_;
    std::vector<std::pair<u64, Terms>> terms_;  ///< With the numbers of their rounds.
};

}  // namespace adit::server
