#include "server/rounds.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace adit::server {

u64 Round::capped(u64 wanted) const {
    // A dialect may round a difficulty up by a part in a thousand.
    const double most = 0.998 * job->target.difficulty();
    return is_from_node && static_cast<double>(wanted) > most ? std::max<u64>(static_cast<u64>(most), 1) : wanted;
}

void Rounds::add(const JobPtr& job, u64 difficulty) {
    const Round none;
    const Round& last = rounds_.empty() ? none : *rounds_.back();
    if (last.job && last.work() == job->work) {
        rounds_.back()->job = job;
        return;
    }
    const bool has_seed = job->work.algorithm->has_table() && job->work.algorithm->facts().has_seed_hash;
    const u64 generation = last.generation + (job->clean ? 1 : 0);
    rounds_.push_back(std::make_shared<Round>(Round{.number = last.number + 1,
                                                    .generation = generation,
                                                    .job = job,
                                                    .seed_hex = has_seed ? to_hex(job->work.seed_hash()) : "",
                                                    .difficulty = difficulty,
                                                    .is_from_node = are_from_node_}));
    while (rounds_.size() > most_kept || rounds_.front()->generation + kept_generations <= generation)
        rounds_.pop_front();

    constexpr size_t remembered_headers = 1024;
    header_starts_.push_front(load<u64>(job->work.input.data()));
    if (header_starts_.size() > remembered_headers) header_starts_.pop_back();
}

std::shared_ptr<Round> Rounds::find(u64 number) const {
    if (number == 0 || rounds_.empty() || number > rounds_.back()->number)
        throw InputError("no such job was given out");
    const u64 first = rounds_.front()->number;
    return number < first ? nullptr : rounds_[number - first];
}

u64 Rounds::number_of(const Hash256& header) const {
    const auto found = std::ranges::find(header_starts_, load<u64>(header.data()));
    return found == header_starts_.end() ? 0 : rounds_.back()->number - (found - header_starts_.begin());
}

}  // namespace adit::server
