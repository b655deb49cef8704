#include "gpu/cryptonight/batch.hpp"

#include <algorithm>
#include <utility>

namespace adit::gpu {
namespace {

/// Two slices are queued at a time, and a new job waits for both.
constexpr Seconds stage_slice_time{0.010};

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

u64 Batch::bytes_per_hash(const cryptonight::Variant& variant) {
    return variant.scratchpad_bytes + hash_state_bytes + sizeof(Findings::Entry);
}

Batch::Batch(Device& device, const cryptonight::Variant& variant, u32 capacity)
    : device_(device),
      pads_(device.allocate(u64{capacity} * variant.scratchpad_bytes)),
      states_(device.allocate(capacity * hash_state_bytes)),
      hits_(device, capacity),
      queue_(device.make_queue()) {
    hits_.reset(*queue_);
}

void Batch::set_blob(const Work& work) {
    write_inputs(std::array{work.blob_with(0)}, false);
    nonce_offset_ = work.nonce_offset.value();
}

void Batch::begin(NonceRange nonces, u64 target) {
    nonces_ = nonces;
    target_ = target;
    stage_ = 0;
    step_ = 0;
    loop_steps_done_ = 0;
    began_ = Clock::now();
}

void Batch::begin(std::span<const Attempt> attempts) {
    std::vector<Bytes> messages;
    for (const Attempt& attempt : attempts) messages.push_back(attempt.work.blob_with(attempt.nonce));
    write_inputs(messages, true);
    begin({0, messages.size()}, Target().top64());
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

bool Batch::advance(Stages& stages, size_t depth, size_t limit) {
    retire_slices(stages);
    // The first and last stages are over in a moment, so they do not count as work that keeps the card busy.
    const auto is_long = [](const Slice& slice) { return slice.stage != Stage::start && slice.stage != Stage::finish; };
    while (stage_ < limit && (std::cmp_less(std::ranges::count_if(slices_, is_long), depth) ||
                              static_cast<Stage>(stage_) == Stage::finish))
        queue_slice(stages, stages.at(static_cast<Stage>(stage_)).slice_steps());
    return stage_ >= limit && slices_.empty();
}

void Batch::retire_slices(Stages& stages) {
    for (; !slices_.empty() && slices_.front().end->reached(); slices_.pop_front()) {
        const Slice& slice = slices_.front();
        if (slice.stage == Stage::loop) loop_steps_done_ += slice.steps;
        const Clock::time_point now = Clock::now();
        stages.at(slice.stage).pace.observe(slice.steps, now - std::max(slice.queued, std::exchange(last_end_, now)));
    }
}

void Batch::queue_slice(Stages& stages, u64 steps) {
    const auto stage = static_cast<Stage>(stage_);
    const Stages::Entry& entry = stages.at(stage);
    const auto count = static_cast<u32>(nonces_.count);
    const auto end = static_cast<u32>(std::min<u64>(step_ + steps, entry.shape.steps));

    std::vector<Argument> arguments{pads_.get(), states_.get(), step_, end};
    if (stage == Stage::start)
        arguments = {
            states_.get(), inputs_.get(), static_cast<u32>(listed_), nonce_offset_, static_cast<u32>(nonces_.first),
            count};
    if (stage == Stage::finish) arguments = {states_.get(), hits_.buffer(), count, target_};
    // Every stage covers the same whole blocks, so that the spare hashes of the last one have a state too.
    const u32 block = stages.block_hashes();
    queue_->launch(*entry.kernel, static_cast<u32>(divide_up(count, block)) * (block / entry.shape.group_hashes),
                   arguments);
    slices_.push_back(
        {stage, end - step_, Clock::now(), stage == Stage::finish ? hits_.request(*queue_) : queue_->mark()});

    step_ = end == entry.shape.steps ? 0 : end;
    if (step_ == 0) ++stage_;
}

Findings Batch::end() {
    nonces_ = {};
    return hits_.take(*queue_);
}

std::optional<Findings> Batch::abandon() {
    for (; !slices_.empty(); slices_.pop_front()) await(*slices_.front().end);
    if (is_finishing()) return end();
    nonces_ = {};
    return std::nullopt;
}

}  // namespace adit::gpu
