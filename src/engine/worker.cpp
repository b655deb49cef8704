#include "engine/worker.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"

namespace adit::engine {
namespace {

/// No batch is given more nonces than make this many hits on average. An easy target then cannot leave a device with
/// millions of hits to hand over before it turns to a new job.
constexpr double most_hits_per_batch = 256;

/// Throws unless the searcher's digests for a few nonces of the job are the CPU's.
void test_known_answers(Searcher& searcher, Hasher& hasher, const Job& job, const std::stop_token& stop) {
    // One CryptoNight hash passes through every stage and all of its scratchpad, and costs the CPU far more.
    const u64 count = job.work.algorithm->has_dataset() ? 4 : 1;
    std::vector<Attempt> attempts;
    for (u64 i = 1; i <= count; ++i)
        attempts.push_back({job.work, job.nonces.prefix | (i * 0x9e3779b97f4a7c15 & job.nonces.free_mask())});

    const std::vector<Digest> digests = searcher.hash(attempts, stop);
    for (size_t i = 0; i < attempts.size(); ++i) {
        const Digest expected = hasher.hash(job.work, attempts[i].nonce, stop);
        if (digests.at(i) != expected)
            throw Error("failed the known-answer test for {}: nonce {:016x} gave {} where the CPU has {}",
                        job.work.algorithm->name, attempts[i].nonce, to_hex(digests[i].hash), to_hex(expected.hash));
    }
}

}  // namespace

std::string label_of(size_t number, const ProcessorInfo& info) {
    if (info.backend == Backend::cpu) return "CPU";
    return fmt::format("{} {}", info.is_gpu ? "GPU" : "device", number);
}

/// Ties what one search finds to the job that it was started for.
class Worker::JobFeed final : public Feed {
public:
    JobFeed(Worker& worker, const Assignment& assignment)
        : worker_(worker),
          assignment_(assignment),
          most_nonces_(static_cast<u64>(std::min(most_hits_per_batch * assignment.job->target.difficulty(), 0x1p63))) {}

    NonceRange take(u64 count) override {
        if (assignment_.replaced.stop_requested()) return {};
        return assignment_.nonces->take(std::min(count, most_nonces_));
    }

    void found(const Hit& hit) override { worker_.checker_.add(worker_, assignment_.job, hit, assignment_.replaced); }

    void finished(u64 hashes, double seconds) override { worker_.count_batch(assignment_, hashes, Seconds(seconds)); }

private:
    Worker& worker_;
    const Assignment& assignment_;
    u64 most_nonces_;
};

Worker::Worker(Device device, Hasher& hasher, HitChecker& checker, Observer& observer)
    : device_(std::move(device)),
      hasher_(hasher),
      checker_(checker),
      observer_(observer),
      status_{.number = device_.number, .info = device_.processor->info()},
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Worker::assign(const Assignment& assignment) {
    const std::scoped_lock lock(mutex_);
    pending_ = assignment;
    assigned_.notify_one();
}

DeviceStatus Worker::status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

double Worker::rate_between(Time from, Time to) const {
    const std::scoped_lock lock(mutex_);
    return meter_.rate_between(from, to);
}

std::optional<double> Worker::recent_rate(Seconds length) const {
    const std::scoped_lock lock(mutex_);
    return meter_.recent_rate(length, now());
}

bool Worker::may_mine(const Work& work) const {
    const std::scoped_lock lock(mutex_);
    return status_.state != DeviceState::failed && !(too_large_ && too_large_->shares_memory_with(work));
}

void Worker::run(const std::stop_token& stop) {
    while (const std::optional<Assignment> assignment = next_assignment(stop)) {
        const Work& work = assignment->job->work;
        if (assignment->replaced.stop_requested() || !may_mine(work)) continue;
        try {
            mine(*assignment);
        } catch (const Cancelled&) {
            continue;
        } catch (const OutOfMemory& error) {
            stop_device(DeviceState::too_small, work, error.what());
        } catch (const std::exception& error) {
            stop_device(DeviceState::failed, work, error.what());
            break;
        }
    }
    slot_.clear();
}

std::optional<Assignment> Worker::next_assignment(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (!pending_) {
        last_search_end_.reset();  // Waiting for the pool is no pause of ours.
        if (!status_.is_stopped()) status_.state = DeviceState::idle;
    }
    assigned_.wait(lock, stop, [&] { return pending_.has_value(); });
    if (stop.stop_requested()) return std::nullopt;
    return std::exchange(pending_, std::nullopt);
}

void Worker::mine(const Assignment& assignment) {
    update([&](DeviceStatus& status) {
        status.state = DeviceState::preparing;
        status.problem.clear();
        too_large_.reset();
    });
    Searcher& searcher = prepare(assignment);
    checker_.wait_for_room(assignment.replaced);
    if (assignment.replaced.stop_requested()) return;
    search(searcher, assignment);
    if (assignment.nonces->is_used_up() && assignment.nonces->claim_announcement())
        observer_.nonces_used_up(*assignment.job);
}

Searcher& Worker::prepare(const Assignment& assignment) {
    const Work& work = assignment.job->work;
    if (tested_ && !tested_->shares_memory_with(work)) tested_.reset();
    Searcher& searcher = slot_.prepare(work, assignment.outgrown);
    if (tested_) return searcher;
    test_known_answers(searcher, hasher_, *assignment.job, assignment.outgrown);
    if (!ceilings_.contains(work.algorithm))
        ceilings_.emplace(work.algorithm, searcher.measure_ceiling(assignment.outgrown));
    tested_ = work;
    const std::scoped_lock lock(mutex_);
    status_.ceiling = ceilings_.at(work.algorithm);
    start_is_untold_ = true;
    return searcher;
}

void Worker::search(Searcher& searcher, const Assignment& assignment) {
    update([&](DeviceStatus& status) {
        status.state = DeviceState::searching;
        if (!last_search_end_) return;
        status.longest_pause = std::max(status.longest_pause, now() - *last_search_end_);
        status.longest_switch = std::max(status.longest_switch, now() - assignment.arrival);
    });
    JobFeed feed(*this, assignment);
    searcher.search(assignment.job->work, assignment.job->target, feed, assignment.replaced);
    last_search_end_ = now();
}

void Worker::count_batch(const Assignment& assignment, u64 hashes, Seconds length) {
    std::unique_lock lock(mutex_);
    const Time end = now();
    const Time start = end - length;
    meter_.add(hashes, start, end);
    (assignment.replaced.stop_requested() ? status_.late_hashes : status_.current_hashes) += hashes;
    if (status_.batches++ == 0) status_.first_batch_start = start;
    status_.batch_time += length;
    status_.last_batch_start = start;
    status_.last_batch_end = end;
    if (!std::exchange(start_is_untold_, false)) return;
    lock.unlock();
    observer_.device_started(status(), assignment.job->work);
}

void Worker::stop_device(DeviceState state, const Work& work, std::string_view problem) {
    tested_.reset();
    last_search_end_.reset();
    observer_.device_stopped(update([&](DeviceStatus& status) {
        status.state = state;
        status.problem = problem;
        status.is_building_dataset = false;
        if (state == DeviceState::too_small) too_large_ = work;
    }));
}

void Worker::note(std::string_view text) {
    observer_.note(status(), text);
}

void Worker::dataset_progress(const ethash::Epoch& epoch, double fraction) {
    observer_.dataset_progress(update([&](DeviceStatus& status) { status.is_building_dataset = fraction < 1; }), epoch,
                               fraction);
}

void Worker::dataset_built(const ethash::Epoch& epoch, double seconds) {
    const auto record = [&](DeviceStatus& status) {
        status.is_building_dataset = false;
        status.dataset_time = Seconds(seconds);
    };
    observer_.dataset_built(update(record), epoch, seconds);
}

void Worker::hit_is_share(const JobPtr& job, const Hit& hit) {
    update([](DeviceStatus& status) { ++status.shares; });
    observer_.share_found({.job = job, .nonce = hit.nonce, .digest = hit.digest, .device = device_.number});
}

void Worker::hit_is_wrong(std::string_view reason) {
    observer_.hit_dropped(update([](DeviceStatus& status) { ++status.wrong_hits; }), reason);
}

void Worker::hit_is_unchecked(std::string_view reason) {
    observer_.hit_dropped(status(), reason);
}

}  // namespace adit::engine
