#pragma once

#include "gpu/cryptonight/batch.hpp"

namespace adit::gpu {

/// The batches that a card mines with: as the user's options say, or else the fewest hashes in flight that keep the
/// card as busy as more would. Throws OutOfMemory if the user's choice does not fit, or not even one block.
std::deque<Batch> make_batches(const Card& card, const StagePlan& plan, const Stages& stages, const Work& work,
                               const std::stop_token& stop);

/// Races the main loop of `stages` with that of the plan `with_barriers`. It overwrites the scratchpads.
bool barriers_are_faster(const Card& card, std::deque<Batch>& batches, const Stages& stages,
                         const StagePlan& with_barriers, const Work& work, const std::stop_token& stop);

u64 capacity_of(const std::deque<Batch>& batches);

/// The most hashes that one batch can hold, in whole blocks. Throws OutOfMemory if that is none.
u32 largest_batch(const Card& card, const StagePlan& plan);

}  // namespace adit::gpu
