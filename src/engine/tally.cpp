#include "engine/tally.hpp"

#include <algorithm>
#include <utility>

namespace adit::engine {

void Tally::add_batch(u64 hashes, Time start, Time end, bool is_late) {
    meter_.add(hashes, start, end);
    (is_late ? counts.late_hashes : counts.current_hashes) += hashes;
    if (counts.batches++ == 0) counts.first_batch_start = start;
    counts.batch_time += end - start;
    counts.last_batch_start = start;
    counts.last_batch_end = end;
}

void Tally::begin_pause(Time time) {
    if (!pause_start_) pause_start_ = time;
}

void Tally::end_pause(Time time, Time jobs_arrival) {
    const std::optional<Time> start = std::exchange(pause_start_, std::nullopt);
    const bool is_new_job = std::exchange(last_arrival_, jobs_arrival) != jobs_arrival;
    if (!start) return;
    counts.longest_pause = std::max(counts.longest_pause, time - *start);
    if (is_new_job) counts.longest_switch = std::max(counts.longest_switch, time - jobs_arrival);
}

}  // namespace adit::engine
