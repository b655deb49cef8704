#include "gpu/race.hpp"

#include <algorithm>
#include <map>

#include "core/error.hpp"

namespace adit::gpu {
namespace {

constexpr int race_rounds = 3;
constexpr double race_margin = 1.005;

}  // namespace

Tuning race(u64 entrants, const std::function<double(u64 entrant)>& rate_of) {
    std::map<u64, double> rates;
    for (u64 i = 0; i < entrants; ++i) rates[i] = 0;
    // They take turns, so that a clock that is still rising or already falling favours none.
    for (u64 turn = 0; turn < race_rounds * entrants; ++turn) {
        const auto entrant = rates.find(turn % entrants);
        if (entrant == rates.end()) continue;
        try {
            entrant->second = std::max(entrant->second, rate_of(entrant->first));
        } catch (const Error&) {
            rates.erase(entrant);
            if (rates.empty()) throw;
        }
    }

    Tuning best{rates.begin()->first, rates.begin()->second};
    for (const auto& [entrant, rate] : rates)
        if (rate > best.rate * race_margin) best = {entrant, rate};
    return best;
}

}  // namespace adit::gpu
