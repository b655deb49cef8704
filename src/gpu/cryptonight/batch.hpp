#pragma once

#include <deque>

#include "gpu/cryptonight/sources.hpp"
#include "gpu/hit_buffer.hpp"
#include "gpu/kernel_series.hpp"
#include "gpu/pace.hpp"
#include "search/searcher.hpp"

namespace adit::gpu {

/// A variant's compiled stages, with the size that their slices should have under one kind of load.
class Stages {
public:
    /// `bfactor` fixes the slices, which are otherwise sized by time.
    Stages(const StagePlan& plan, std::optional<u32> bfactor);

    void set_kernel(Stage stage, KernelPtr kernel) { at(stage).kernel = std::move(kernel); }

    struct Entry {
        KernelPtr kernel;
        StageShape shape;
        Pace pace;
        std::optional<u32> fixed_steps;

        u64 slice_steps() const { return fixed_steps ? *fixed_steps : pace.size(); }
    };

    u32 block_hashes() const { return block_hashes_; }
    Entry& at(Stage stage) { return entries_[static_cast<size_t>(stage)]; }

private:
    u32 block_hashes_;
    std::vector<Entry> entries_;
};

/// Scratchpads on a queue of their own, whose hashes go through the stages together, a slice at a time.
class Batch {
public:
    /// Device memory for each hash.
    static u64 bytes_per_hash(const cryptonight::Variant& variant);

    /// `capacity` is a multiple of the plan's block.
    Batch(Device& device, const cryptonight::Variant& variant, u32 capacity);

    u32 capacity() const { return hits_.capacity(); }
    const Buffer* pads() const { return pads_.get(); }
    Queue& queue() const { return *queue_; }

    /// Sets the blob that begin() puts nonces in.
    void set_blob(const Work& work);
    void begin(NonceRange nonces, u64 target);

    /// Begins on at most capacity() inputs, every one a hit. It replaces the blob.
    void begin(std::span<const Attempt> attempts);

    bool is_active() const { return nonces_.count != 0; }
    NonceRange nonces() const { return nonces_; }
    Seconds age() const { return Clock::now() - began_; }

    u32 loop_steps_done() const { return loop_steps_done_; }
    bool is_finishing() const { return is_active() && stage_ == stage_count; }

    /// Queues slices of the stages before `limit` until `depth` are waiting. Returns whether all of those have ended.
    bool advance(Stages& stages, size_t depth, size_t limit = stage_count);

    /// Queues the next `steps` of the stage that is due, past any limit on slices.
    void queue_slice(Stages& stages, u64 steps);

    /// After advance() has returned true: the hits. The batch is free again.
    Findings end();

    /// Sleeps until the queued slices have ended, and frees the batch. If they were its last, returns the hits.
    std::optional<Findings> abandon();

private:
    struct Slice {
        Stage stage;
        u32 steps;
        Clock::time_point queued;
        std::unique_ptr<Event> end;
    };

    void write_inputs(std::span<const Bytes> messages, bool listed);
    void retire_slices(Stages& stages);

    Device& device_;
    std::unique_ptr<Buffer> pads_;
    std::unique_ptr<Buffer> states_;
    std::unique_ptr<Buffer> inputs_;
    u64 input_room_bytes_ = 0;
    HitBuffer hits_;

    bool listed_ = false;
    u32 nonce_offset_ = 0;
    NonceRange nonces_;
    u64 target_ = 0;
    size_t stage_ = 0;  ///< With step_, what is to be queued next.
    u32 step_ = 0;
    u32 loop_steps_done_ = 0;
    Clock::time_point began_;
    Clock::time_point last_end_;
    std::deque<Slice> slices_;
    std::unique_ptr<Queue> queue_;  ///< Last, so that its work has ended before the buffers go.
};

}  // namespace adit::gpu
