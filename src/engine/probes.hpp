#pragma once

#include "algo/hasher.hpp"
#include "algo/job.hpp"
#include "search/searcher.hpp"

// Hashes that a device computes only to have them compared with the CPU's.
namespace adit::engine {

/// What the searcher makes of `count` nonces of the job. Each `round` takes other nonces, and so reads other parts of
/// a dataset.
std::vector<Hit> probe(Searcher& searcher, const Job& job, u64 round, u64 count, const std::stop_token& stop);

/// Throws Error unless the digests are the CPU's.
void check_known_answers(std::span<const Hit> answers, Hasher& hasher, const Work& work, const std::stop_token& stop);

}  // namespace adit::engine
