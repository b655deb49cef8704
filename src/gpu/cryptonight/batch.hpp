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
    /// `bfactor` fixes the slices, up to longest_launch. Otherwise they are sized by time.
    Stages(const StagePlan& plan, std::optional<u32> bfactor);

    void set_kernel(Stage stage, KernelPtr kernel) { at(stage).kernel = std::move(kernel); }

    /// For a loop of another plan of the same variant and block.
    void set_loop_shape(const StagePlan& plan) { at(Stage::loop).shape = plan.shape(Stage::loop); }

    struct Entry {
        KernelPtr kernel;
        StageShape shape;
        Pace pace;
        std::optional<u32> fixed_steps;

        u64 slice_steps() const { return fixed_steps ? std::min<u64>(*fixed_steps, pace.most()) : pace.size(); }
    };

    u32 block_hashes() const { return block_hashes_; }
    Entry& at(Stage stage) { return entries_[static_cast<size_t>(stage)]; }

private:
    u32 block_hashes_;
    std::vector<Entry> entries_;
};

/// What came of hashes that have passed every stage.
struct Harvest {
    Findings findings;
    NonceRange nonces;
    Seconds took;
};

/// Scratchpads on a queue of their own, whose hashes go through the stages together, a slice at a time. The next hashes
/// queue up behind the last slices of those before them, so the card does not wait for the host in between.
class Batch {
public:
    /// The work that a queue should hold. NVIDIA's OpenCL tells of a launch's end only when all that was queued before
    /// it has ended too, on any queue, so two slices are too few. A new job waits for all of it.
    static constexpr Seconds usual_backlog{0.018};

    /// Device memory for each hash.
    static u64 bytes_per_hash(const StagePlan& plan);

    /// `capacity` is a multiple of the plan's block.
    Batch(Device& device, const StagePlan& plan, u32 capacity);

    u32 capacity() const { return hits_.capacity(); }
    const Buffer* pads() const { return pads_.get(); }
    Queue& queue() const { return *queue_; }

    /// Whether every slice of the last hashes is queued, so that others may begin.
    bool is_open() const { return stage_ == stage_count; }
    bool is_idle() const { return is_open() && slices_.empty(); }

    /// Since the blob was set.
    u64 loop_steps_done() const { return loop_steps_done_; }

    /// Sets the blob that begin() puts nonces in. The batch must be idle.
    void set_blob(const Work& work);
    void begin(NonceRange nonces, u64 target);

    /// Queues slices of the stages before `limit` until they should take `backlog`, and at least one is waiting.
    void top_up(Stages& stages, Seconds backlog, size_t limit = stage_count);

    /// Learns from the slices that have ended. If the last of some hashes is among them, returns what those found.
    std::optional<Harvest> collect(Stages& stages);

    /// Sleeps until the queued slices have ended, and leaves the batch idle. Returns what collect() would.
    std::optional<Harvest> abandon(Stages& stages);

    /// Hashes at most capacity() inputs, every one a hit. It replaces the blob. Throws Cancelled if `stop` fires.
    Findings hash(Stages& stages, std::span<const Attempt> attempts, const std::stop_token& stop);

    /// For timing: fills the scratchpads, on which queue_loop() then runs the loop's first steps. The batch stays idle.
    void fill(Stages& stages, const Work& work, u64 first_nonce, const std::stop_token& stop);
    void queue_loop(Stages& stages, u32 steps) { launch(stages, Stage::loop, 0, steps); }

private:
    struct Slice {
        Stage stage;
        u32 steps;
        Seconds expected;
        std::unique_ptr<TimedEvent> launch;
        std::unique_ptr<Event> hits;  ///< Of the last stage: their copy to the host.

        Event& end() const { return hits ? *hits : *launch; }
    };

    /// Hashes on their way through the stages.
    struct Run {
        NonceRange nonces;
        u64 target = 0;
        Clock::time_point began;
    };

    void write_inputs(std::span<const Bytes> messages, bool listed);
    std::unique_ptr<TimedEvent> launch(Stages& stages, Stage stage, u32 begin, u32 end);
    void queue_slice(Stages& stages);
    std::optional<Harvest> run_stages(Stages& stages, size_t limit, const std::stop_token& stop);

    Device& device_;
    std::unique_ptr<Buffer> pads_;
    std::unique_ptr<Buffer> states_;
    std::unique_ptr<Buffer> inputs_;
    u64 input_room_bytes_ = 0;
    HitBuffer hits_;

    bool listed_ = false;
    u32 nonce_offset_ = 0;
    Run run_;
    size_t stage_ = stage_count;  ///< With step_, what is to be queued next for run_.
    u32 step_ = 0;
    std::optional<Run> finishing_;  ///< Those whose last slice is queued. They hold the hit buffer.
    u64 loop_steps_done_ = 0;
    Clock::time_point last_harvest_;
    std::deque<Slice> slices_;
    std::unique_ptr<Queue> queue_;  ///< Last, so that its work has ended before the buffers go.
};

}  // namespace adit::gpu
