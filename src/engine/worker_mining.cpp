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
        if (!worker.lifecycle_.may_work()) throw Cancelled();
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
            worker_.locked([&] { worker_.tally_.end_pause(now(), assignment_.arrival); });
        else if (now() >= worker_.spot_check_at_.load())
            return {};
        return assignment_.nonces->take(std::min(count, most_nonces_));
    }

    void found(const Hit& hit) override { worker_.check(assignment_.job, hit, stop_); }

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
    if (now() >= spot_check_at_.load()) spot_check(searcher, assignment);
    prepare_ahead(searcher, assignment);
    search(searcher, assignment);
    if (!assignment.nonces->is_used_up()) return;
    locked([&] {
        if (assignment_ && assignment_->replaced == assignment.replaced) assignment_.reset();
    });
    if (assignment.nonces->claim_announcement())
        link_.use([&](const Services& services) { services.observer.nonces_used_up(*assignment.job); });
}

Searcher& Worker::prepare(const Assignment& assignment) {
    const Work& work = assignment.job->work;
    const Step step(*this, Watchdog::Phase::preparing, assignment.outgrown);
    if (!locked([&] { return lifecycle_.prepare(work); })) throw Cancelled();
    std::optional<Work>& tested = loaded_.tested;
    const bool changes_table = tested && tested->algorithm == work.algorithm;
    if (tested && !tested->shares_memory_with(work)) tested.reset();
    Searcher& searcher = load(work, step.stop());
    if (!locked([&] { return lifecycle_.found_room(); })) throw Cancelled();
    if (!tested) test_new_memory(searcher, *assignment.job, changes_table, step.stop());
    return searcher;
}

void Worker::test_new_memory(Searcher& searcher, const Job& job, bool is_change, const std::stop_token& stop) {
    const Algorithm* const algorithm = job.work.algorithm;
    // One CryptoNight hash passes through every stage and all of its scratchpad, and costs the CPU far more. At a
    // change of table the code is proven, the card is waiting, and spot checks will follow.
    const std::vector<Hit> answers = probe(searcher, job, 0, algorithm->has_table() && !is_change ? 4 : 1, stop);
    link_.use([&](const Services& services) { check_known_answers(answers, services.hasher, job.work, stop); });
    if (!loaded_.ceilings.contains(algorithm))
        loaded_.ceilings.emplace(algorithm, policy_.measures_ceiling ? searcher.measure_ceiling(stop) : std::nullopt);
    loaded_.tested = job.work;
    loaded_.prepared_ahead_at.reset();
    spot_check_at_ = policy_.recovers && algorithm->has_table() ? now() + policy_.spot_check_interval : Time::max();

    const std::scoped_lock lock(mutex_);
    tally_.counts.ceiling = loaded_.ceilings.at(algorithm);
    // A table for each height is no news after the first.
    start_is_untold_ = start_is_untold_ || !is_change || algorithm->facts().tables != Tables::by_height;
    lifecycle_.passed_test(now());
    watchdog_.forget_batches();
}

void Worker::spot_check(Searcher& searcher, const Assignment& assignment) {
    const Step step(*this, Watchdog::Phase::searching, assignment.outgrown);
    spot_check_at_ = now() + policy_.spot_check_interval;
    // The checker recomputes them while the device mines on. No hash meets this target, so none becomes a share.
    const auto job = std::make_shared<Job>(*assignment.job);
    job->target = Target(Hash256{});
    for (const Hit& answer : probe(searcher, *job, ++loaded_.spot_checks, spot_check_hashes, step.stop()))
        check(job, answer, assignment.replaced);
}

void Worker::prepare_ahead(Searcher& searcher, const Assignment& assignment) {
    // Where there was no room, there may be at the next height.
    const u64 height = assignment.job->work.height.value_or(0);
    if (!assignment.next_table || std::exchange(loaded_.prepared_ahead_at, height) == height) return;
    searcher.prepare_ahead(assignment.next_table->first_work, assignment.next_table->is_near);
}

void Worker::search(Searcher& searcher, const Assignment& assignment) {
    const Step step(*this, Watchdog::Phase::searching, assignment.replaced);
    link_.use([&](const Services& services) { services.checker.wait_for_room(usual_waiting_hits, step.stop()); });
    throw_if_stopped(step.stop());
    if (!locked([&] { return lifecycle_.search(); })) throw Cancelled();
    JobFeed feed(*this, assignment, step.stop());
    searcher.search(assignment.job->work, assignment.job->target, feed, step.stop());
    if (feed.has_begun()) locked([&] { tally_.begin_pause(now()); });
}

void Worker::count_batch(const Assignment& assignment, u64 hashes, Seconds length) {
    std::unique_lock lock(mutex_);
    const Time end = now();
    tally_.add_batch(hashes, end - length, end, assignment.replaced.stop_requested());
    watchdog_.saw_batch(length);
    if (!std::exchange(start_is_untold_, false)) return;
    lock.unlock();
    link_.use([&](const Services& services) { services.observer.device_started(status(), assignment.job->work); });
}

/// Has the CPU recompute a hit. It waits for room, of which there is more once `ending` has fired.
void Worker::check(const JobPtr& job, const Hit& hit, const std::stop_token& ending) {
    link_.use([&](const Services& services) {
        services.checker.wait_for_room(usual_waiting_hits, ending);
        services.checker.wait_for_room(most_waiting_hits, {});
        services.checker.check({job->work, hit.nonce}, [this, job, hit, found_at = now()](const auto& recomputed) {
            heed_verdict(job, hit, judge_hit(*job, hit, recomputed), found_at);
        });
    });
}

void Worker::heed_verdict(const JobPtr& job, const Hit& hit, const HitVerdict& verdict, Time found_at) {
    if (verdict.kind == HitVerdict::Kind::near_miss) return;
    if (verdict.kind == HitVerdict::Kind::share) {
        locked([&] { ++tally_.counts.shares; });
        link_.observer().share_found({.job = job, .nonce = hit.nonce, .digest = hit.digest, .device = device_.number});
        return;
    }
    if (verdict.kind == HitVerdict::Kind::wrong) {
        std::unique_lock lock(mutex_);
        ++tally_.counts.wrong_hits;
        if (lifecycle_.hashed_wrongly(found_at)) interrupt(lock);
    }
    link_.observer().hit_dropped(status(), verdict.reason);
}

void Worker::note(std::string_view text) {
    link_.use([&](const Services& services) { services.observer.note(status(), text); });
}

void Worker::tuning(bool is_under_way) {
    locked([&] { tally_.counts.is_tuning = is_under_way; });
}

void Worker::dataset_progress(const TableKey& table, double fraction) {
    locked([&] {
        tally_.counts.is_building_dataset = fraction < 1;
        watchdog_.saw_progress();
    });
    link_.use([&](const Services& services) { services.observer.dataset_progress(status(), table, fraction); });
}

void Worker::dataset_built(const TableKey& table, double seconds) {
    locked([&] {
        tally_.counts.is_building_dataset = false;
        tally_.counts.dataset_time = Seconds(seconds);
    });
    link_.use([&](const Services& services) { services.observer.dataset_built(status(), table, seconds); });
}

}  // namespace adit::engine
