#include "gpu/cryptonight/batch.hpp"

#include <algorithm>
#include <thread>
#include <utility>

namespace adit::gpu {
namespace {

/// Three make up the usual backlog.
constexpr Seconds stage_slice_time{0.007};
static_assert(stage_slice_time <= smooth_launch_time);

constexpr u64 hash_state_bytes = 416;  ///< HashState in kernels/cryptonight/state.cl.
constexpr size_t keccak_rate_bytes = 136;

/// What kernels/cryptonight/start.cl reads.
Bytes pack_inputs(std::span<const Bytes> messages) {
    Bytes packed(messages.size() * sizeof(u64));
    for (size_t i = 0; i < messages.size(); ++i) {
        const u64 place = packed.size();
        const u64 blocks = messages[i].size() / keccak_rate_bytes + 1;
        packed.resize(place + sizeof(u64) + blocks * keccak_rate_bytes);
        store(&packed[i * sizeof(u64)], place / sizeof(u64));
        store(&packed[place], blocks);
        *std::ranges::copy(messages[i], &packed[place + sizeof(u64)]).out = 0x01;
        packed.back() |= 0x80;
    }
    return packed;
}

}  // namespace

Stages::Stages(const StagePlan& plan, std::optional<u32> bfactor) : block_hashes_(plan.block_hashes()) {
    for (size_t i = 0; i < stage_count; ++i) {
        const auto stage = static_cast<Stage>(i);
        const StageShape shape = plan.shape(stage);
        // The first slice is a few milliseconds even on a slow card.
        const u64 first_steps = std::max<u64>(shape.steps / (stage == Stage::loop ? 1024 : 32), 1);
        Entry& entry = entries_.emplace_back(Entry{.shape = shape, .pace = Pace(stage_slice_time, first_steps)});
        // As in xmr-stak, the fill and the absorb are cut into a sixteenth as many slices as the loop.
        if (bfactor)
            entry.fixed_steps =
                std::max(shape.steps >> (stage == Stage::loop ? *bfactor : std::max(*bfactor, 4U) - 4), 1U);
    }
}

u64 Batch::bytes_per_hash(const StagePlan& plan) {
    return plan.pad_stride_bytes() + hash_state_bytes + sizeof(Findings::Entry);
}

Batch::Batch(Device& device, const StagePlan& plan, u32 capacity)
    : device_(device),
      pads_(device.allocate(u64{capacity} * plan.pad_stride_bytes())),
      states_(device.allocate(capacity * hash_state_bytes)),
      hits_(device, capacity),
      queue_(device.make_queue()) {
    hits_.reset(*queue_);
}

void Batch::set_blob(const Work& work) {
    write_inputs(std::array{work.blob_with(0)}, false);
    nonce_offset_ = work.nonce_offset.value();
    loop_steps_done_ = 0;
}

void Batch::write_inputs(std::span<const Bytes> messages, bool listed) {
    const Bytes packed = pack_inputs(messages);
    if (packed.size() > input_room_bytes_) {
        inputs_ = device_.allocate(packed.size());
        input_room_bytes_ = packed.size();
    }
    queue_->write(*inputs_, packed);
    listed_ = listed;
}

void Batch::begin(NonceRange nonces, u64 target) {
    run_ = {nonces, target, Clock::now()};
    stage_ = 0;
    step_ = 0;
}

void Batch::top_up(Stages& stages, Seconds backlog, size_t limit) {
    Seconds queued{};
    for (const Slice& slice : slices_) queued += slice.expected;
    // The last stage is over in a moment, so it need not wait for room, but it must for the hit buffer.
    while (stage_ < limit && (static_cast<Stage>(stage_) == Stage::finish ? !finishing_ : queued <= backlog)) {
        queue_slice(stages);
        queued += slices_.back().expected;
    }
}

void Batch::queue_slice(Stages& stages) {
    const auto stage = static_cast<Stage>(stage_);
    const Stages::Entry& entry = stages.at(stage);
    const auto steps = static_cast<u32>(std::min<u64>(entry.slice_steps(), entry.shape.steps - step_));
    const bool is_last = stage == Stage::finish;
    const Seconds expected = is_last || stage == Stage::start ? Seconds(0) : entry.pace.time_for(steps);
    slices_.push_back({stage, steps, expected, launch(stages, stage, step_, step_ + steps)});
    if (is_last) {
        slices_.back().hits = hits_.request(*queue_);
        finishing_ = run_;
    }
    step_ = (step_ + steps) % entry.shape.steps;
    if (step_ == 0) ++stage_;
}

std::unique_ptr<TimedEvent> Batch::launch(Stages& stages, Stage stage, u32 begin, u32 end) {
    const auto first = static_cast<u32>(run_.nonces.first);
    const auto count = static_cast<u32>(run_.nonces.count);
    std::vector<Argument> arguments{pads_.get(), states_.get(), begin, end};
    if (stage == Stage::start)
        arguments = {states_.get(), inputs_.get(), static_cast<u32>(listed_), nonce_offset_, first, count};
    if (stage == Stage::finish) arguments = {states_.get(), hits_.buffer(), count, run_.target};

    // Every stage covers the same whole blocks, so that the spare hashes of the last one have a state too.
    const Stages::Entry& entry = stages.at(stage);
    const u32 block = stages.block_hashes();
    const u32 groups = static_cast<u32>(divide_up(count, block)) * (block / entry.shape.group_hashes);
    return queue_->launch_timed(*entry.kernel, groups, arguments);
}

std::optional<Harvest> Batch::collect(Stages& stages) {
    std::optional<Harvest> harvest;
    for (; !slices_.empty() && slices_.front().end().reached(); slices_.pop_front()) {
        const Slice& slice = slices_.front();
        // By the host's clock, a short slice whose end is told late would look long, and be cut shorter still.
        stages.at(slice.stage).pace.observe(slice.steps, slice.launch->duration());
        if (slice.stage == Stage::loop) loop_steps_done_ += slice.steps;
        if (slice.stage != Stage::finish) continue;
        const Clock::time_point now = Clock::now();
        const Run run = std::exchange(finishing_, std::nullopt).value();
        harvest = {hits_.take(*queue_), run.nonces, now - std::max(run.began, std::exchange(last_harvest_, now))};
    }
    return harvest;
}

std::optional<Harvest> Batch::abandon(Stages& stages) {
    for (const Slice& slice : slices_) await(slice.end());
    stage_ = stage_count;
    return collect(stages);
}

std::optional<Harvest> Batch::run_stages(Stages& stages, size_t limit, const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        top_up(stages, usual_backlog, limit);
        std::this_thread::sleep_for(poll_interval);
        std::optional<Harvest> harvest = collect(stages);
        if (stage_ == limit && slices_.empty()) return harvest;
    }
    abandon(stages);
    throw Cancelled();
}

Findings Batch::hash(Stages& stages, std::span<const Attempt> attempts, const std::stop_token& stop) {
    std::vector<Bytes> messages;
    for (const Attempt& attempt : attempts) messages.push_back(attempt.work.blob_with(attempt.nonce));
    write_inputs(messages, true);
    begin({0, messages.size()}, Target().top64());
    return run_stages(stages, stage_count, stop).value().findings;
}

void Batch::fill(Stages& stages, const Work& work, u64 first_nonce, const std::stop_token& stop) {
    set_blob(work);
    begin({first_nonce, capacity()}, 0);
    run_stages(stages, static_cast<size_t>(Stage::loop), stop);
    stage_ = stage_count;
}

}  // namespace adit::gpu
