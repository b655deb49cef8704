#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "engine/hit_checker.hpp"
#include "engine/meter.hpp"
#include "engine/nonces.hpp"
#include "engine/observer.hpp"
#include "search/searcher_slot.hpp"

namespace adit::engine {

/// A job as every worker is given it.
struct Assignment {
    JobPtr job;
    std::shared_ptr<NonceCounter> nonces;
    Time arrival;
    std::stop_token replaced;  ///< Fires with the next job.
    std::stop_token outgrown;  ///< Fires with the next job that needs other memory, so a dataset build outlives jobs.
};

/// Runs one device on a thread of its own, and keeps its counts.
class Worker final : private Reporter, private HitChecker::Finder {
public:
    /// All three references outlive the worker.
    Worker(Device device, Hasher& hasher, HitChecker& checker, Observer& observer);

    /// Replaces any assignment that the worker has not yet begun. The caller then fires the tokens of the last one.
    void assign(const Assignment& assignment);

    /// Ends the thread once the tokens of its assignment have fired, without waiting for that.
    void request_stop() { thread_.request_stop(); }
    void join() { thread_.join(); }

    DeviceStatus status() const;
    double rate_between(Time from, Time to) const;
    std::optional<double> recent_rate(Seconds length) const;

    /// False once the device has failed, or has found itself too small for such work.
    bool may_mine(const Work& work) const;

private:
    class JobFeed;

    void run(const std::stop_token& stop);
    std::optional<Assignment> next_assignment(const std::stop_token& stop);
    void mine(const Assignment& assignment);
    Searcher& prepare(const Assignment& assignment);
    void search(Searcher& searcher, const Assignment& assignment);
    void count_batch(const Assignment& assignment, u64 hashes, Seconds length);
    void stop_device(DeviceState state, const Work& work, std::string_view problem);

    /// Applies `change` to the status under the lock, and gives the result.
    template <class Change>
    DeviceStatus update(const Change& change) {
        const std::scoped_lock lock(mutex_);
        change(status_);
        return status_;
    }

    void note(std::string_view text) override;
    void dataset_progress(const ethash::Epoch& epoch, double fraction) override;
    void dataset_built(const ethash::Epoch& epoch, double seconds) override;

    void hit_is_share(const JobPtr& job, const Hit& hit) override;
    void hit_is_wrong(std::string_view reason) override;
    void hit_is_unchecked(std::string_view reason) override;

    const Device device_;
    Hasher& hasher_;
    HitChecker& checker_;
    Observer& observer_;

    // Only the worker's thread uses these.
    SearcherSlot slot_{*device_.processor, Purpose::search, *this};
    std::optional<Work> tested_;  ///< Work for whose memory the searcher has passed the known-answer test.
    std::map<const Algorithm*, std::optional<double>> ceilings_;  ///< Each is measured once.
    std::optional<Time> last_search_end_;

    mutable std::mutex mutex_;
    std::condition_variable_any assigned_;
    std::optional<Assignment> pending_;
    std::optional<Work> too_large_;
    bool start_is_untold_ = false;
    DeviceStatus status_;
    Meter meter_;

    std::jthread thread_;
};

}  // namespace adit::engine
