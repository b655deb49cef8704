#include "gpu/cryptonight/tuner.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/race.hpp"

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
    return bytes / Batch::bytes_per_hash(plan) / plan.block_hashes();
}

[[noreturn]] void refuse_blocks(u64 blocks, const StagePlan& plan, u64 free_bytes) {
    const double bytes =
        static_cast<double>(blocks) * plan.block_hashes() * static_cast<double>(Batch::bytes_per_hash(plan));
    throw OutOfMemory("{} blocks of {} hashes, each with a {} scratchpad, need {}, and {} is free", blocks,
                      plan.block_hashes(), format_size(plan.variant().scratchpad_bytes),
                      format_size(static_cast<u64>(std::min(bytes, 1e19))), format_size(free_bytes));
}

/// Shares `blocks` evenly among as many batches as are `wanted`, or as the driver's limit on a buffer takes.
std::deque<Batch> allocate_batches(const Card& card, const StagePlan& plan, u64 blocks, u64 wanted) {
    const u64 buffer_blocks = std::max<u64>(blocks_that_fit(card.traits().max_buffer_bytes, plan), 1);
    const u64 count = std::max(std::min(wanted, blocks), divide_up(blocks, buffer_blocks));
    std::deque<Batch> batches;
    for (u64 i = 0; i < count; ++i)
        batches.emplace_back(card.device(), plan, static_cast<u32>((blocks + i) / count * plan.block_hashes()));
    return batches;
}

/// As many of `blocks` as can be had. Not every driver tells how much memory is free, so that may be somewhat fewer.
std::deque<Batch> allocate_most(const Card& card, const StagePlan& plan, u64 blocks, u64 wanted) {
    for (std::unique_ptr<Buffer> spare;; blocks -= divide_up(blocks, 32)) {
        try {
            return allocate_batches(card, plan, blocks, wanted);
        } catch (const OutOfMemory&) {
            if (blocks == 1) throw;
            if (!spare) spare = card.device().allocate(spare_bytes_of(card.free_bytes()));
        }
    }
}

void fill_all(std::deque<Batch>& batches, Stages& stages, const Work& work, const std::stop_token& stop) {
    u64 first_nonce = 0;
    for (Batch& batch : batches) {
        batch.fill(stages, work, first_nonce, stop);
        first_nonce += batch.capacity();
    }
}

/// How long the main loop would take with all of `batches` in it, from a short stretch of it. They must be filled.
Seconds time_loop(std::deque<Batch>& batches, Stages& stages, const std::stop_token& stop) {
    std::vector<Queue*> queues;
    queues.reserve(batches.size());
    for (const Batch& batch : batches) queues.push_back(&batch.queue());
    const auto launch = [&](u32 steps) {
        for (Batch& batch : batches) batch.queue_loop(stages, steps);
    };
    return Seconds(stages.at(Stage::loop).shape.steps / step_rate(queues, launch, stop));
}

/// Times ways to fill a card with hashes.
class Sizer {
public:
    Sizer(const Card& card, const StagePlan& plan, Stages stages, const Work& work, std::stop_token stop)
        : card_(card), plan_(plan), stages_(std::move(stages)), work_(work), stop_(std::move(stop)) {}

    /// Some drivers run their queues in turn. Then each batch has the card alone, and one large batch is faster.
    u64 queues(u64 most_blocks) {
        if (card_.options().queues) return *card_.options().queues;
        const u64 blocks = plan_.batches();
        if (!card_.traits().is_gpu || most_blocks < blocks) return blocks;
        // So few hashes never wait for each other, so in turn they take as many times as long as there are queues.
        const auto rate_of = [&](u64 is_one) {
            return is_one ? trial(blocks, 1).rate / 2 : trial(blocks, blocks).rate;
        };
        const auto tune = [&] { return std::ranges::max({Tuning{0, rate_of(0)}, {1, rate_of(1)}}, {}, &Tuning::rate); };
        return card_.tuned(subject("queues"), tune, rate_of) != 0 ? 1 : blocks;
    }

    u64 blocks(u64 most_blocks, u64 queues, u64 free_bytes) {
        const auto rate_of = [&](u64 blocks) { return trial(std::min(blocks, most_blocks), queues).rate; };
        // The free memory is part of the subject, coarsely, since a choice made in little room should not outlast that.
        const std::string what = fmt::format("blocks on {} queues in {} GiB", queues, free_bytes / 1_GiB);
        return std::min(card_.tuned(subject(what), [&] { return climb(most_blocks, queues); }, rate_of), most_blocks);
    }

private:
    struct Trial {
        u64 blocks;  ///< Those that could be had.
        Seconds loop_time;
        double rate;
    };

    /// It has the variant's size, since the self-test runs cut-down variants under the same names.
    std::string subject(std::string_view what) const {
        return fmt::format("{} of {} bytes in blocks of {}: {}", work_.algorithm->name,
                           plan_.variant().scratchpad_bytes, plan_.block_hashes(), what);
    }

    Trial trial(u64 blocks, u64 queues) {
        std::deque<Batch> batches = allocate_most(card_, plan_, blocks, queues);
        const u64 had = capacity_of(batches) / plan_.block_hashes();
        fill_all(batches, stages_, work_, stop_);
        const Seconds time = time_loop(batches, stages_, stop_);
        return {had, time, static_cast<double>(had) / time.count()};
    }

    /// Climbs a ladder of sizes, each a whole number of hashes for every compute unit, until more stops paying.
    Tuning climb(u64 most_blocks, u64 queues) {
        Tuning best;
        double best_yield = 0;
        int setbacks = 0;
        for (u64 unit_hashes = 16, blocks = 0; blocks < most_blocks && setbacks < 3;
             unit_hashes += std::max<u64>(std::bit_floor(unit_hashes) / 4, 16)) {
            const u64 next =
                std::min(divide_up(unit_hashes * card_.traits().compute_units, plan_.block_hashes()), most_blocks);
            if (next == std::exchange(blocks, next)) continue;
            const auto [had, loop_time, rate] = trial(blocks, queues);
            if (had < blocks) most_blocks = blocks = had;
            const double yield = rate / (1 + loop_time / assumed_job_time / 2);
            ++setbacks;
            const bool is_too_short =
                plan_.variant().base == cryptonight::Base::gpu && loop_time < least_float_loop_time;
            if (yield > best_yield * 1.005 || is_too_short) {
                best = {blocks, rate};
                best_yield = yield;
                setbacks = 0;
            }
        }
        return best;
    }

    const Card& card_;
    const StagePlan& plan_;
    Stages stages_;
    const Work& work_;
    std::stop_token stop_;
};

}  // namespace

std::deque<Batch> make_batches(const Card& card, const StagePlan& plan, const Stages& stages, const Work& work,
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
        return allocate_batches(card, plan, blocks, options.queues.value_or(plan.batches()));
    }
    if (most_blocks == 0) refuse_blocks(1, plan, free);
    Sizer sizer(card, plan, stages, work, stop);
    const u64 queues = sizer.queues(most_blocks);
    // A processor's core is full with one hash.
    if (!card.traits().is_gpu)
        return allocate_batches(card, plan, std::min<u64>(card.traits().compute_units, most_blocks), queues);
    return allocate_most(card, plan, sizer.blocks(most_blocks, queues, free), queues);
}

bool barriers_are_faster(const Card& card, std::deque<Batch>& batches, const Stages& stages,
                         const StagePlan& with_barriers, const Work& work, const std::stop_token& stop) {
    std::array loops{stages, stages};
    loops[1].set_loop_shape(with_barriers);
    loops[1].set_kernel(Stage::loop, nullptr);
    fill_all(batches, loops[0], work, stop);
    const auto rate_of = [&](u64 i) {
        KernelPtr& kernel = loops.at(i).at(Stage::loop).kernel;
        if (!kernel)
            kernel = await_kernel(compile_soon(card, with_barriers.source(Stage::loop, work.program_number())), stop);
        return 1 / time_loop(batches, loops.at(i), stop).count();
    };
    const std::string subject = fmt::format("{} of {} bytes, {} hashes: barriers", work.algorithm->name,
                                            work.algorithm->variant().scratchpad_bytes, capacity_of(batches));
    return card.tuned(subject, [&] { return race(loops.size(), rate_of); }, rate_of) != 0;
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
