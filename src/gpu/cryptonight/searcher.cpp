#include "gpu/cryptonight/searcher.hpp"

#include <algorithm>
#include <thread>

#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/cryptonight/ceiling.hpp"
#include "gpu/cryptonight/tuner.hpp"

namespace adit::gpu {
namespace {

constexpr u32 max_bfactor = 12;

/// Well within a slice, and rare enough that waking costs the host little.
constexpr std::chrono::microseconds slice_poll_interval{3000};

void report_harvest(const std::optional<Harvest>& harvest, Feed& feed) {
    if (harvest) report(harvest->findings, harvest->nonces, harvest->took, feed);
}

class CryptonightSearcher final : public Searcher {
public:
    CryptonightSearcher(const Card& card, const Algorithm& algorithm, Purpose purpose, Reporter& reporter)
        : card_(card),
          purpose_(purpose),
          reporter_(reporter),
          plan_(algorithm.variant(), card.traits(), card.options().threads),
          stages_(plan_, checked_bfactor(card.options())),
          loops_(loops_of(plan_, algorithm)) {
        for (const Stage stage : {Stage::start, Stage::fill, Stage::absorb, Stage::finish})
            compiling_.emplace_back(stage, compile_soon(card, plan_.source(stage)));
    }

    void prepare(const Work& work, const std::stop_token& stop) override {
        stages_.set_kernel(Stage::loop, loops_->get(work.program_number(), stop));
        for (const auto& [stage, kernel] : compiling_) stages_.set_kernel(stage, await_kernel(kernel, stop));
        if (purpose_ == Purpose::hash) return;

        if (batches_.empty()) tune(work, stop);
        stages_.set_kernel(Stage::loop, loops_->get(work.program_number(), stop));
        loops_->look_ahead(work.program_number());
    }

    void search(const Work& work, const Target& target, Feed& feed, const std::stop_token& stop) override {
        for (Batch& batch : batches_) batch.set_blob(work);
        size_t released = 1;
        for (bool busy = true; busy && !stop.stop_requested();) {
            released = release_next(released);
            busy = false;
            for (size_t i = 0; i < released; ++i) busy |= keep_going(batches_[i], target, feed);
            if (busy) pause();
        }
        for (Batch& batch : batches_) report_harvest(batch.abandon(stages_), feed);
    }

    std::vector<Digest> hash(std::span<const Attempt> attempts, const std::stop_token& stop) override {
        if (attempts.empty()) return {};
        Batch& batch = batch_for(attempts.size());
        // A few hashes run faster than a full card does, so what their slices teach is not kept.
        Stages stages = stages_;
        return hash_in_pieces(attempts, batch.capacity(),
                              [&](std::span<const Attempt> piece) { return batch.hash(stages, piece, stop); });
    }

    std::optional<double> measure_ceiling(const std::stop_token& stop) override {
        return cryptonight_ceiling(card_, plan_.variant(), batches_, stop);
    }

private:
    static std::optional<u32> checked_bfactor(const Options& options) {
        if (options.bfactor > max_bfactor)
            throw InputError("bfactor is 0 to {}, not {}", max_bfactor, *options.bfactor);
        return options.bfactor;
    }

    std::unique_ptr<KernelSeries> loops_of(const StagePlan& plan, const Algorithm& algorithm) const {
        const auto generate = [plan](u64 height) { return plan.source(Stage::loop, height); };
        return std::make_unique<KernelSeries>(card_, generate, algorithm.needs_height());
    }

    void tune(const Work& work, const std::stop_token& stop) {
        std::deque<Batch> batches = make_batches(card_, plan_, stages_, work, stop);
        const Traits& traits = card_.traits();
        if (traits.is_gpu && traits.exchange() != Exchange::local_memory && plan_.has_teams(Stage::loop)) {
            const StagePlan plain(plan_.variant(), traits.with_barriers(), plan_.block_hashes());
            if (barriers_are_faster(card_, batches, stages_, plain, work, stop)) {
                stages_.set_loop_shape(plain);
                loops_ = loops_of(plain, *work.algorithm);
                reporter_.note("the main loop is faster with barriers");
            }
        }
        batches_ = std::move(batches);
        const u64 hashes = capacity_of(batches_);
        reporter_.note(
            fmt::format("{} hashes in flight take {}", hashes, format_size(hashes * Batch::bytes_per_hash(plan_))));
    }

    /// A job's batches set out one after another, evenly spaced along the main loop. Then one's fill and absorb overlap
    /// the others' loops, and the work that the next job throws away is always about half of what is in flight.
    size_t release_next(size_t released) const {
        if (released == batches_.size()) return released;
        const bool is_ahead = batches_[released - 1].loop_steps_done() >= plan_.variant().iterations / batches_.size();
        return is_ahead ? released + 1 : released;
    }

    /// Collects a batch's hits, and queues its next slices or nonces. Returns whether it has work.
    bool keep_going(Batch& batch, const Target& target, Feed& feed) {
        const std::optional<Harvest> harvest = batch.collect(stages_);
        if (batch.is_open())
            if (const NonceRange nonces = feed.take(batch.capacity()); nonces.count != 0)
                batch.begin(nonces, target.top64());
        // The card gets its work first, since reporting may block.
        batch.top_up(stages_, card_.options().bsleep.count() != 0 ? Seconds(0) : Batch::usual_backlog);
        report_harvest(harvest, feed);
        return !batch.is_idle();
    }

    void pause() const {
        const std::chrono::microseconds bsleep = card_.options().bsleep;
        if (bsleep.count() != 0)
            for (const Batch& batch : batches_) drain(batch.queue());
        std::this_thread::sleep_for(bsleep.count() != 0 ? bsleep : slice_poll_interval);
    }

    /// A searcher that only hashes takes scratchpads as it needs them.
    Batch& batch_for(size_t hashes) {
        if (purpose_ == Purpose::hash && (batches_.empty() || batches_.front().capacity() < hashes)) {
            batches_.clear();
            const u64 wanted = divide_up(hashes, plan_.block_hashes()) * plan_.block_hashes();
            batches_.emplace_back(card_.device(), plan_,
                                  static_cast<u32>(std::min<u64>(wanted, largest_batch(card_, plan_))));
        }
        return batches_.front();
    }

    const Card& card_;
    Purpose purpose_;
    Reporter& reporter_;
    StagePlan plan_;
    Stages stages_;
    std::vector<std::pair<Stage, std::shared_future<KernelPtr>>> compiling_;
    std::unique_ptr<KernelSeries> loops_;
    std::deque<Batch> batches_;
};

}  // namespace

std::unique_ptr<Searcher> make_cryptonight_searcher(const Card& card, const Algorithm& algorithm, Purpose purpose,
                                                    Reporter& reporter) {
    return std::make_unique<CryptonightSearcher>(card, algorithm, purpose, reporter);
}

}  // namespace adit::gpu
