#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>

#include "engine/hits.hpp"
#include "engine/lifecycle.hpp"
#include "engine/next_table.hpp"
#include "engine/nonces.hpp"
#include "engine/services.hpp"
#include "engine/tally.hpp"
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

/// Runs one device on a thread, as its Lifecycle says. worker.cpp feeds that state machine with what befalls the
/// device, and worker_mining.cpp does the mining.
class Worker final : private Reporter {
public:
    /// The services last until cut_off() or the end of run(), and their checker is stopped before the worker goes.
    Worker(Device device, const Policy& policy, const Services& services);

    /// Mines on the calling thread until the device has failed, or until `stop` and the tokens of its assignment have
    /// fired. Then it closes the device.
    void run(const std::stop_token& stop);

    /// Replaces the assignment. The caller then fires the tokens of the last one.
    void assign(const Assignment& assignment);

    /// Gives whether that is a change. The caller then calls heed_pause(), with no lock held.
    bool set_paused(bool is_paused);
    void heed_pause();

    /// Looks for a hang, and at the temperature. Call it every supervision interval.
    void supervise();

    /// Whether its thread was last seen hanging, so that waiting for it is pointless.
    bool is_hung() const;

    /// Once it returns, a thread that is still in run() uses no service.
    void cut_off() { link_.cut(); }

    DeviceStatus status() const;
    double rate_between(Time from, Time to) const;
    std::optional<double> recent_rate(Seconds length) const;

    /// False once the device has failed, or has found itself too small for such work.
    bool may_mine(const Work& work) const;

private:
    class JobFeed;
    class Step;

    /// What the device holds and has shown. Only its own thread uses this.
    struct Loaded {
        SearcherSlot slot;
        std::optional<Work> tested;  ///< Work for whose memory the searcher has passed the known-answer test.
        std::map<const Algorithm*, std::optional<double>> ceilings;  ///< Each is measured once.
        std::optional<u64> prepared_ahead_at;                        ///< A height, or 0 for work without one.
        u64 spot_checks = 0;
        std::optional<Work> built;  ///< Work whose table is ready, on a card with a memory offset.
    };

    std::optional<Assignment> next_assignment(const std::stop_token& stop);
    std::optional<Time> next_start() const;
    void attempt(const Assignment& assignment);
    void recover();
    Searcher& load(const Work& work, const std::stop_token& stop);
    bool has_memory_offset() const { return device_.control && device_.control->has_memory_offset(); }
    void close_device();
    void interrupt(std::unique_lock<std::mutex>& lock);
    void tell_stopped();
    void watch_for_hang();
    void watch_temperature();

    void mine(const Assignment& assignment);
    Searcher& prepare(const Assignment& assignment);
    void test_new_memory(Searcher& searcher, const Job& job, bool is_change, const std::stop_token& stop);
    void spot_check(Searcher& searcher, const Assignment& assignment);
    void prepare_ahead(Searcher& searcher, const Assignment& assignment);
    void search(Searcher& searcher, const Assignment& assignment);
    void count_batch(const Assignment& assignment, u64 hashes, Seconds length);
    void check(const JobPtr& job, const Hit& hit, const std::stop_token& ending);
    void heed_verdict(const JobPtr& job, const Hit& hit, const HitVerdict& verdict, Time found_at);

    template <class Call>
    auto locked(const Call& call) const {
        const std::scoped_lock lock(mutex_);
        return call();
    }

    void note(std::string_view text) override;
    void tuning(bool is_under_way) override;
    void dataset_progress(const TableKey& table, double fraction) override;
    void dataset_built(const TableKey& table, double seconds) override;

    const Device device_;
    const Policy policy_;
    ServiceLink link_;
    std::optional<sensors::Sampler> sampler_;
    std::optional<Thermostat> thermostat_;  ///< The supervisor's.
    Loaded loaded_{{*device_.processor, Purpose::search, *this}};
    std::atomic<Time> spot_check_at_ = Time::max();

    mutable std::mutex mutex_;  ///< For all below.
    std::condition_variable_any changed_;
    std::optional<Assignment> assignment_;
    std::stop_source step_{std::nostopstate};  ///< Ends what the device is doing.
    Lifecycle lifecycle_{policy_};
    Watchdog watchdog_{policy_};
    Tally tally_{device_.number, device_.processor->info()};
    bool start_is_untold_ = false;
};

}  // namespace adit::engine
