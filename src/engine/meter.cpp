#include "engine/meter.hpp"

#include <algorithm>
#include <cmath>

namespace adit::engine {
namespace {

/// How much of slot number `slot` lies between two positions.
double overlap(i64 slot, double from, double to) {
    return std::min(to, static_cast<double>(slot + 1)) - std::max(from, static_cast<double>(slot));
}

}  // namespace

void Meter::add(u64 hashes, Time start, Time end) {
    if (!origin_) origin_ = start;
    last_batch_length_ = end - start;

    const double from = position_of(start);
    const double to = std::max(position_of(end), from + 1e-6);
    const auto end_slot = static_cast<i64>(std::ceil(to));
    for (const i64 oldest = end_slot - static_cast<i64>(history / slot_length); first_slot_ < oldest; ++first_slot_)
        if (!slots_.empty()) slots_.pop_front();
    if (end_slot > first_slot_ + std::ssize(slots_)) slots_.resize(end_slot - first_slot_);

    for (i64 slot = std::max(first_slot_, static_cast<i64>(from)); slot < end_slot; ++slot)
        slots_[slot - first_slot_] += static_cast<double>(hashes) * overlap(slot, from, to) / (to - from);
}

double Meter::rate_between(Time from, Time to) const {
    if (!origin_ || to <= from) return 0;
    const double first = position_of(from);
    const double last = position_of(to);
    const i64 end_slot = std::min(static_cast<i64>(std::ceil(last)), first_slot_ + std::ssize(slots_));
    double hashes = 0;
    for (i64 slot = std::max(first_slot_, static_cast<i64>(first)); slot < end_slot; ++slot)
        hashes += slots_[slot - first_slot_] * overlap(slot, first, last);
    return hashes / (to - from).count();
}

std::optional<double> Meter::recent_rate(Seconds length, Time time) const {
    if (!origin_) return std::nullopt;
    // Batches vary a little in length, and the slot that the window ends in must be complete too.
    const Time to = time - 1.25 * last_batch_length_ - slot_length;
    const Time from = std::max(*origin_, to - length);
    if (to - from < 2 * slot_length) return std::nullopt;
    return rate_between(from, to);
}

}  // namespace adit::engine
