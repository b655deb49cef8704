#include "gpu/cryptonight/tuner.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::gpu {
namespace {

constexpr u32 max_batches = 16;

/// A new job throws away the hashes in flight, on average half done. This is the life of a job that the tuner assumes
/// when it weighs that loss against the rate that more hashes would bring.
constexpr Seconds assumed_job_time{20};

/// In cn/gpu some batches must fill the card while the others are between loops, which timing the loop does not show.
/// Up to this length a loop costs a new job little, so it is given the hashes regardless.
constexpr Seconds least_float_loop_time{0.85};

/// Left free for the kernels' code and stacks, and for a desktop.
u64 spare_bytes_of(u64 free_bytes) {
    return std::min(128_MiB, free_bytes / 16);
}

u64 usable_bytes(const Card& card) {
    const u64 free = card.free_bytes();
    return free - spare_bytes_of(free);
}

u64 blocks_that_fit(u64 bytes, const StagePlan& plan) {
    return bytes / Batch::bytes_per_hash(plan.variant()) / plan.block_hashes();
}

[[noreturn]] void refuse_blocks(u64 blocks, const StagePlan& plan, u64 free_bytes) {
    const double bytes =
        static_cast<double>(blocks) * plan.block_hashes() * static_cast<double>(Batch::bytes_per_hash(plan.variant()));
    throw OutOfMemory("{} blocks of {} hashes, each with a {} scratchpad, need {}, and {} is free", blocks,
                      plan.block_hashes(), format_size(plan.variant().scratchpad_bytes),
                      format_size(static_cast<u64>(std::min(bytes, 1e19))), format_size(free_bytes));
}

/// Shares `blocks` evenly among as many batches as are wanted, or as the driver's limit on a buffer takes.
std::deque<Batch> allocate_batches(const Card& card, const StagePlan& plan, u64 blocks) {
    const u64 wanted = card.options().queues.value_or(plan.batches());
    const u64 buffer_blocks = std::max<u64>(blocks_that_fit(card.traits().max_buffer_bytes, plan), 1);
    const u64 count = std::max(std::min(wanted, blocks), divide_up(blocks, buffer_blocks));
    std::deque<Batch> batches;
    for (u64 i = 0; i < count; ++i)
        batches.emplace_back(card.device(), plan.variant(),
                             static_cast<u32>((blocks + i) / count * plan.block_hashes()));
    return batches;
}

/// As many of `blocks` as can be had. OpenCL does not tell how much memory is free, so that may be somewhat fewer.
std::deque<Batch> allocate_most(const Card& card, const StagePlan& plan, u64 blocks) {
    for (std::unique_ptr<Buffer> spare;; blocks -= divide_up(blocks, 32)) {
        try {
            return allocate_batches(card, plan, blocks);
        } catch (const OutOfMemory&) {
            if (blocks == 1) throw;
            if (!spare) spare = card.device().allocate(spare_bytes_of(card.free_bytes()));
        }
    }
}

/// How long the main loop would take with all of `batches` in it, from a short stretch of it.
Seconds time_loop(std::deque<Batch>& batches, Stages& stages, const Work& work, const std::stop_token& stop) {
    std::vector<Queue*> queues;
    u64 first_nonce = 0;
    for (Batch& batch : batches) {
        batch.fill(stages, work, first_nonce, stop);
        first_nonce += batch.capacity();
        queues.push_back(&batch.queue());
    }
    const auto launch = [&](u32 steps) {
        for (Batch& batch : batches) batch.queue_loop(stages, steps);
    };
    return Seconds(stages.at(Stage::loop).shape.steps / step_rate(queues, launch, stop));
}

/// Climbs a ladder of sizes, each a whole number of hashes for every compute unit, until more stops paying.
u64 best_blocks(const Card& card, const StagePlan& plan, Stages& stages, const Work& work, u64 most_blocks,
                const std::stop_token& stop) {
    u64 best = 0;
    double best_rate = 0;
    int setbacks = 0;
    for (u64 unit_hashes = 16, blocks = 0; blocks < most_blocks && setbacks < 3;
         unit_hashes += std::max<u64>(std::bit_floor(unit_hashes) / 4, 16)) {
        const u64 next =
            std::min(divide_up(unit_hashes * card.traits().compute_units, plan.block_hashes()), most_blocks);
        if (next == std::exchange(blocks, next)) continue;
        std::deque<Batch> batches = allocate_most(card, plan, blocks);
        if (const u64 had = capacity_of(batches) / plan.block_hashes(); had < blocks) most_blocks = blocks = had;
        const Seconds batch_time = time_loop(batches, stages, work, stop);
        const double rate = static_cast<double>(blocks) / batch_time.count() / (1 + batch_time / assumed_job_time / 2);
        ++setbacks;
        const bool is_too_short = plan.variant().base == cryptonight::Base::gpu && batch_time < least_float_loop_time;
        if (rate > best_rate * 1.005 || is_too_short) {
            best = blocks;
            best_rate = rate;
            setbacks = 0;
        }
    }
    return best;
}

}  // namespace

std::deque<Batch> make_batches(const Card& card, const StagePlan& plan, Stages stages, const Work& work,
                               const std::stop_token& stop) {
    const Options& options = card.options();
    if (options.queues && (*options.queues == 0 || *options.queues > max_batches))
        throw InputError("CryptoNight takes 1 to {} streams, not {}", max_batches, *options.queues);
    const u64 free = usable_bytes(card);
    const u64 most_blocks = blocks_that_fit(free, plan);

    if (options.blocks || options.batch_hashes) {
        const u64 blocks = options.blocks ? *options.blocks : divide_up(*options.batch_hashes, plan.block_hashes());
        if (blocks == 0) throw InputError("a launch needs at least one block");
        if (blocks > most_blocks) refuse_blocks(blocks, plan, free);
        return allocate_batches(card, plan, blocks);
    }
    if (most_blocks == 0) refuse_blocks(1, plan, free);
    // A processor's core is full with one hash.
    if (!card.traits().is_gpu)
        return allocate_batches(card, plan, std::min<u64>(card.traits().compute_units, most_blocks));

    // The free memory is part of the subject, coarsely, since a choice made in little room should not outlast that.
    // So is the variant's size, since the self-test runs cut-down variants under the same names.
    const std::string subject =
        fmt::format("{} of {} bytes in blocks of {}, {} queues, {} GiB", work.algorithm->name,
                    plan.variant().scratchpad_bytes, plan.block_hashes(), options.queues.value_or(0), free / 1_GiB);
    const u64 blocks = card.tuned(subject, [&] { return best_blocks(card, plan, stages, work, most_blocks, stop); });
    return allocate_most(card, plan, std::clamp<u64>(blocks, 1, most_blocks));
}

u64 capacity_of(const std::deque<Batch>& batches) {
    u64 hashes = 0;
    for (const Batch& batch : batches) hashes += batch.capacity();
    return hashes;
}

u32 largest_batch(const Card& card, const StagePlan& plan) {
    const u64 bytes = std::min(usable_bytes(card), card.traits().max_buffer_bytes);
    const u64 blocks = std::min<u64>(blocks_that_fit(bytes, plan), u64{card.traits().compute_units} * 4);
    if (blocks == 0) refuse_blocks(1, plan, bytes);
    return static_cast<u32>(blocks * plan.block_hashes());
}

}  // namespace adit::gpu
