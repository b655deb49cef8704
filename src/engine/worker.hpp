#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <shared_mutex>

#include "engine/health.hpp"
#include "engine/hit_checker.hpp"
#include "engine/meter.hpp"
#include "engine/next_table.hpp"
#include "engine/nonces.hpp"
#include "engine/observer.hpp"
#include "engine/watchdog.hpp"
#include "search/searcher_slot.hpp"

namespace adit::engine {

/// A job as every worker is given it.
struct Assignment {
    JobPtr job;
    std::shared_ptr<NonceCounter> nonces;
    std::optional<NextTable> next_table;  ///< If it is to be prepared for.
    Time arrival;
    std::stop_token replaced;  ///< Fires with the next job.
    std::stop_token outgrown;  ///< Fires with the next job that needs other memory, so a dataset build outlives jobs.
};

/// Runs one device, keeps its counts, and restarts it when it errs. worker.cpp decides when it mines, and
/// worker_mining.cpp does the mining.
class Worker final : private Reporter, private HitChecker::Finder {
public:
    /// The last three last until cut_off() or the end of run().
    Worker(Device device, const Policy& policy, Hasher& hasher, HitChecker& checker, Observer& observer);

    /// Mines on the calling thread until the device has failed, or until `stop` and the tokens of its assignment have
    /// fired. Then it closes the device.
    void run(const std::stop_token& stop);

    /// Replaces the assignment. The caller then fires the tokens of the last one.
    void assign(const Assignment& assignment);

    /// The caller then calls heed_pause(), with no lock held.
    void set_paused(bool is_paused);
    void heed_pause();

    /// Looks for a hang, at the temperature, and whether a spot check is due. Call it every supervision interval.
    void supervise();

    /// Whether its thread was last seen hanging, so that waiting for it is pointless.
    bool is_hung() const;

    /// Once it returns, a thread that is still in run() uses neither hasher, checker nor observer.
    void cut_off();

    DeviceStatus status() const;
    double rate_between(Time from, Time to) const;
    std::optional<double> recent_rate(Seconds length) const;

    /// False once the device has failed, or has found itself too small for such work.
    bool may_mine(const Work& work) const;

private:
    class JobFeed;
    class Step;

    /// What another thread has found wrong with the device.
    struct Trouble {
        std::string problem;
        bool is_damage = false;  ///< To what its memory holds. Otherwise it is a hang or an error.
    };

    std::optional<Assignment> next_assignment(const std::stop_token& stop);
    std::optional<Time> next_start() const;
    void attempt(const Assignment& assignment);
    void idle_as_too_small(const Work& work, std::string_view problem);
    void restart(const Trouble& trouble);
    void fail(std::string_view problem, bool is_drivers_fault);
    void close_device();
    void interrupt(std::unique_lock<std::mutex>& lock);
    void watch_for_hang();
    void watch_temperature();

    void mine(const Assignment& assignment);
    Searcher& prepare(const Assignment& assignment);
    void test_new_memory(Searcher& searcher, const Job& job, u64 hashes, const std::stop_token& stop);
    void spot_check(Searcher& searcher, const Assignment& assignment);
    void prepare_ahead(Searcher& searcher, const Assignment& assignment);
    void search(Searcher& searcher, const Assignment& assignment);
    void end_pause(const Assignment& assignment);
    void count_batch(const Assignment& assignment, u64 hashes, Seconds length);

    /// Applies `change` to the status under the lock.
    template <class Change>
    void update(const Change& change) {
        const std::scoped_lock lock(mutex_);
        change(status_);
    }

    /// All use of hasher, checker and observer by the device's threads goes through here. Its time is not the
    /// device's, so the watchdog leaves it out.
    template <class Call>
    void reach_out(const Call& call) {
        const std::shared_lock lock(outside_mutex_);
        if (is_cut_off_) return;
        ++calls_outside_;
        const auto leave = [](Worker* worker) { --worker->calls_outside_; };
        const std::unique_ptr<Worker, decltype(leave)> guard(this, leave);
        call();
    }

    void tell_stopped();

    void note(std::string_view text) override;
    void dataset_progress(const TableKey& table, double fraction) override;
    void dataset_built(const TableKey& table, double seconds) override;

    void hit_is_share(const JobPtr& job, const Hit& hit) override;
    void hit_is_wrong(std::string_view reason, Time found_at) override;
    void hit_is_unchecked(std::string_view reason) override;

    const Device device_;
    const Policy policy_;
    std::optional<sensors::Sampler> sampler_;

    std::shared_mutex outside_mutex_;
    bool is_cut_off_ = false;
    std::atomic<int> calls_outside_ = 0;
    Hasher& hasher_;
    HitChecker& checker_;
    Observer& observer_;

    // Only the worker's thread uses these.
    SearcherSlot slot_{*device_.processor, Purpose::search, *this};
    std::optional<Work> tested_;  ///< Work for whose memory the searcher has passed the known-answer test.
    std::map<const Algorithm*, std::optional<double>> ceilings_;  ///< Each is measured once.
    std::optional<u64> prepared_ahead_at_;                        ///< A height, or 0 for work without one.
    u64 spot_checks_ = 0;

    std::atomic<bool> spot_check_is_due_ = false;

    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::optional<Assignment> assignment_;
    std::stop_source step_{std::nostopstate};  ///< Ends what the device is doing.
    bool is_paused_ = false;
    bool is_too_hot_ = false;
    bool is_hung_ = false;
    std::optional<Trouble> trouble_;
    std::optional<Work> too_large_;
    Time memory_retry_at_;
    Time restart_at_;
    std::optional<Time> spot_check_at_;
    std::optional<Time> last_search_end_;
    Time last_arrival_;  ///< Of the job that was searched last.
    bool start_is_untold_ = false;
    Watchdog watchdog_{policy_};
    Health health_{policy_};
    DeviceStatus status_;
    Meter meter_;
};

}  // namespace adit::engine
