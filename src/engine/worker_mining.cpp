#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "engine/probes.hpp"
#include "engine/worker.hpp"

namespace adit::engine {
namespace {

/// No batch is given more nonces than make this many hits on average. An easy target then cannot leave a device with
/// millions of hits to hand over before it turns to a new job.
constexpr double most_hits_per_batch = 256;

/// Together they read 512 places in the dataset, and cost a card one short launch.
constexpr u64 spot_check_hashes = 8;

}  // namespace

/// A watched stretch of the device's work, which ends early with `reason`, with a pause or with trouble.
class Worker::Step {
public:
    /// Throws Cancelled if the device is not to work now.
    Step(Worker& worker, Watchdog::Phase phase, const std::stop_token& reason) : forward_(reason, Stop{&source_}) {
        const std::scoped_lock lock(worker.mutex_);
        if (worker.is_paused_ || worker.is_too_hot_ || worker.trouble_) throw Cancelled();
        worker.step_ = source_;
        worker.watchdog_.enter(phase);
    }

    std::stop_token stop() const { return source_.get_token(); }

private:
    struct Stop {
        std::stop_source* source;
        void operator()() const { source->request_stop(); }
    };

    std::stop_source source_;
    std::stop_callback<Stop> forward_;
};

/// Ties what one search finds to the job that it was started for.
class Worker::JobFeed final : public Feed {
public:
    JobFeed(Worker& worker, const Assignment& assignment, std::stop_token stop)
        : worker_(worker),
          assignment_(assignment),
          stop_(std::move(stop)),
          most_nonces_(static_cast<u64>(std::min(most_hits_per_batch * assignment.job->target.difficulty(), 0x1p63))) {}

    NonceRange take(u64 count) override {
        if (stop_.stop_requested()) return {};
        // For a spot check the search runs dry, so that nothing in flight is lost.
        if (!has_begun_.exchange(true))
            worker_.end_pause(assignment_);
        else if (worker_.spot_check_is_due_)
            return {};
        return assignment_.nonces->take(std::min(count, most_nonces_));
    }

    void found(const Hit& hit) override {
        worker_.reach_out([&] { worker_.checker_.add(worker_, assignment_.job, hit, stop_); });
    }

    void finished(u64 hashes, double seconds) override { worker_.count_batch(assignment_, hashes, Seconds(seconds)); }

    bool has_begun() const { return has_begun_; }

private:
    Worker& worker_;
    const Assignment& assignment_;
    std::stop_token stop_;
    u64 most_nonces_;
    std::atomic<bool> has_begun_ = false;
};

void Worker::mine(const Assignment& assignment) {
    Searcher& searcher = prepare(assignment);
    throw_if_stopped(assignment.replaced);
    if (spot_check_is_due_) spot_check(searcher, assignment);
    prepare_ahead(searcher, assignment);
    search(searcher, assignment);
    if (!assignment.nonces->is_used_up()) return;
    update([&](DeviceStatus&) {
        if (assignment_ && assignment_->replaced == assignment.replaced) assignment_.reset();
    });
    if (assignment.nonces->claim_announcement()) reach_out([&] { observer_.nonces_used_up(*assignment.job); });
}

Searcher& Worker::prepare(const Assignment& assignment) {
    const Work& work = assignment.job->work;
    const Step step(*this, Watchdog::Phase::preparing, assignment.outgrown);
    const auto begin = [&](DeviceStatus& status) {
        if (trouble_) throw Cancelled();
        status.state = DeviceState::preparing;
        status.problem.clear();
        too_large_.reset();
    };
    // A device that only tries whether there is room by now counts as too small until there is.
    if (may_mine(work)) update(begin);
    // One CryptoNight hash passes through every stage and all of its scratchpad, and costs the CPU far more. At a
    // change of epoch the code is proven, the card is waiting, and spot checks will follow.
    const bool changes_epoch = tested_ && tested_->algorithm == work.algorithm;
    const u64 test_hashes = work.algorithm->has_table() && !changes_epoch ? 4 : 1;
    if (tested_ && !tested_->shares_memory_with(work)) tested_.reset();
    Searcher& searcher = slot_.prepare(work, step.stop());
    update(begin);
    if (!tested_) test_new_memory(searcher, *assignment.job, test_hashes, step.stop());
    return searcher;
}

void Worker::test_new_memory(Searcher& searcher, const Job& job, u64 hashes, const std::stop_token& stop) {
    const Algorithm* const algorithm = job.work.algorithm;
    const std::vector<Hit> answers = probe(searcher, job, 0, hashes, stop);
    reach_out([&] { check_known_answers(answers, hasher_, job.work, stop); });
    if (!ceilings_.contains(algorithm))
        ceilings_.emplace(algorithm, policy_.measures_ceiling ? searcher.measure_ceiling(stop) : std::nullopt);
    tested_ = job.work;
    prepared_ahead_at_.reset();

    const std::scoped_lock lock(mutex_);
    status_.ceiling = ceilings_.at(algorithm);
    start_is_untold_ = true;
    health_.passed_test(now());
    watchdog_.forget_batches();
    spot_check_is_due_ = false;
    spot_check_at_.reset();
    if (policy_.recovers && algorithm->has_table()) spot_check_at_ = now() + policy_.spot_check_interval;
}

void Worker::spot_check(Searcher& searcher, const Assignment& assignment) {
    const Step step(*this, Watchdog::Phase::searching, assignment.outgrown);
    update([&](DeviceStatus&) {
        spot_check_is_due_ = false;
        spot_check_at_ = now() + policy_.spot_check_interval;
    });
    // The checker recomputes them while the device mines on. No hash meets this target, so none becomes a share.
    const auto job = std::make_shared<Job>(*assignment.job);
    job->target = Target(Hash256{});
    for (const Hit& answer : probe(searcher, *job, ++spot_checks_, spot_check_hashes, step.stop()))
        reach_out([&] { checker_.add(*this, job, answer, assignment.replaced); });
}

void Worker::prepare_ahead(Searcher& searcher, const Assignment& assignment) {
    // Where there was no room, there may be at the next height.
    const u64 height = assignment.job->work.height.value_or(0);
    if (!assignment.next_table || std::exchange(prepared_ahead_at_, height) == height) return;
    searcher.prepare_ahead(assignment.next_table->first_work, assignment.next_table->is_near);
}

void Worker::search(Searcher& searcher, const Assignment& assignment) {
    const Step step(*this, Watchdog::Phase::searching, assignment.replaced);
    reach_out([&] { checker_.wait_for_room(step.stop()); });
    throw_if_stopped(step.stop());
    update([&](DeviceStatus& status) {
        if (trouble_) throw Cancelled();
        status.state = DeviceState::searching;
    });
    JobFeed feed(*this, assignment, step.stop());
    searcher.search(assignment.job->work, assignment.job->target, feed, step.stop());
    if (feed.has_begun()) update([&](DeviceStatus&) { last_search_end_ = now(); });
}

/// A pause lasts until the device asks for its first nonces.
void Worker::end_pause(const Assignment& assignment) {
    const std::scoped_lock lock(mutex_);
    const std::optional<Time> start = std::exchange(last_search_end_, std::nullopt);
    const bool is_new_job = std::exchange(last_arrival_, assignment.arrival) != assignment.arrival;
    if (!start) return;
    status_.longest_pause = std::max(status_.longest_pause, now() - *start);
    if (is_new_job) status_.longest_switch = std::max(status_.longest_switch, now() - assignment.arrival);
}

void Worker::count_batch(const Assignment& assignment, u64 hashes, Seconds length) {
    std::unique_lock lock(mutex_);
    const Time end = now();
    const Time start = end - length;
    meter_.add(hashes, start, end);
    watchdog_.saw_batch(length);
    (assignment.replaced.stop_requested() ? status_.late_hashes : status_.current_hashes) += hashes;
    if (status_.batches++ == 0) status_.first_batch_start = start;
    status_.batch_time += length;
    status_.last_batch_start = start;
    status_.last_batch_end = end;
    if (!std::exchange(start_is_untold_, false)) return;
    lock.unlock();
    reach_out([&] { observer_.device_started(status(), assignment.job->work); });
}

void Worker::note(std::string_view text) {
    reach_out([&] { observer_.note(status(), text); });
}

void Worker::dataset_progress(const TableKey& table, double fraction) {
    update([&](DeviceStatus& status) {
        status.is_building_dataset = fraction < 1;
        watchdog_.saw_progress();
    });
    reach_out([&] { observer_.dataset_progress(status(), table, fraction); });
}

void Worker::dataset_built(const TableKey& table, double seconds) {
    update([&](DeviceStatus& status) {
        status.is_building_dataset = false;
        status.dataset_time = Seconds(seconds);
    });
    reach_out([&] { observer_.dataset_built(status(), table, seconds); });
}

void Worker::hit_is_share(const JobPtr& job, const Hit& hit) {
    update([](DeviceStatus& status) { ++status.shares; });
    observer_.share_found({.job = job, .nonce = hit.nonce, .digest = hit.digest, .device = device_.number});
}

void Worker::hit_is_wrong(std::string_view reason, Time found_at) {
    std::unique_lock lock(mutex_);
    ++status_.wrong_hits;
    if (!trouble_ && health_.hashed_wrongly(found_at)) {
        trouble_ = {"its hashes are wrong, so what its memory holds may be damaged", true};
        changed_.notify_one();
        interrupt(lock);
    } else {
        lock.unlock();
    }
    observer_.hit_dropped(status(), reason);
}

void Worker::hit_is_unchecked(std::string_view reason) {
    observer_.hit_dropped(status(), reason);
}

}  // namespace adit::engine
