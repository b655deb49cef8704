#include "engine/health.hpp"

#include <cmath>

namespace adit::engine {

void Health::passed_test(Time time) {
    if (!mining_since_) mining_since_ = time;
    tested_at_ = time;
    wrong_hashes_ = 0;
}

std::optional<Seconds> Health::erred(Time time) {
    end_stretch(time);
    if (!policy_.recovers || restarts_in_a_row_ == policy_.most_restarts) return std::nullopt;
    return policy_.first_back_off * std::exp2(restarts_in_a_row_++);
}

bool Health::hashed_wrongly(Time time) {
    // Hashes from memory that has since been replaced may still be waiting for their check.
    if (!policy_.recovers || !mining_since_ || time < tested_at_) return false;
    if (time - *mining_since_ >= policy_.healthy_time) wrong_hash_limit_ = usual_wrong_hash_limit;
    if (++wrong_hashes_ < wrong_hash_limit_) return false;
    end_stretch(time);
    wrong_hash_limit_ *= 2;
    return true;
}

void Health::end_stretch(Time time) {
    if (mining_since_ && time - *mining_since_ >= policy_.healthy_time) restarts_in_a_row_ = 0;
    mining_since_.reset();
}

}  // namespace adit::engine
