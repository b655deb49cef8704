#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "algo/hasher.hpp"
#include "algo/job.hpp"
#include "engine/clock.hpp"
#include "search/searcher.hpp"

namespace adit::engine {

/// Recomputes hits on threads of its own, so that no device waits for the CPU unless hits come faster than that.
class HitChecker {
public:
    /// Hears the verdicts on its hits, from the checker's threads. A hit that is computed right but misses the target
    /// below its top 64 bits gets none.
    class Finder {
    public:
        virtual ~Finder() = default;
        virtual void hit_is_share(const JobPtr& job, const Hit& hit) = 0;
        virtual void hit_is_wrong(std::string_view reason, Time found_at) = 0;
        virtual void hit_is_unchecked(std::string_view reason) = 0;
    };

    /// With this many hits waiting, searches wait too. More would only grow stale in the queue.
    static constexpr size_t usual_limit = 64;
    /// A search that is ending may leave what it has in flight, so that it loses nothing and still ends at once.
    static constexpr size_t overflow_limit = 16'384;

    /// `hasher` outlives the checker.
    HitChecker(Hasher& hasher, size_t threads);
    ~HitChecker() { stop(); }

    /// Waits for room, of which there is more once `ending` has fired. `finder` lives until stop() has returned.
    void add(Finder& finder, JobPtr job, const Hit& hit, const std::stop_token& ending);

    /// Waits until the queue is below its usual limit or `stop` fires.
    void wait_for_room(const std::stop_token& stop);

    /// Ends the threads. Hits that wait, and any added later, are dropped.
    void stop();

private:
    struct Entry {
        Finder* finder;
        JobPtr job;
        Hit hit;
        Time found_at;
    };

    void run(const std::stop_token& stop);
    void check(const Entry& entry, const std::stop_token& stop);

    Hasher& hasher_;
    std::mutex mutex_;
    std::condition_variable_any added_;
    std::condition_variable_any removed_;
    std::deque<Entry> queue_;
    bool stopped_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace adit::engine
