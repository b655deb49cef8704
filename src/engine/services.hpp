#pragma once

#include <atomic>
#include <memory>
#include <shared_mutex>

#include "engine/observer.hpp"
#include "judge/checker_pool.hpp"

namespace adit::engine {

/// What an engine lends its workers.
struct Services {
    Hasher& hasher;
    judge::CheckerPool& checker;
    Observer& observer;
};

/// A worker's way to them. Its thread may hang in a driver and come back when they are gone, so it can be cut off.
class ServiceLink {
public:
    explicit ServiceLink(const Services& services) : services_(services) {}

    /// Gives `call` the services, unless the link is cut.
    template <class Call>
    void use(const Call& call) {
        const std::shared_lock lock(mutex_);
        if (is_cut_) return;
        ++users_;
        const auto leave = [](ServiceLink* link) { --link->users_; };
        const std::unique_ptr<ServiceLink, decltype(leave)> guard(this, leave);
        call(services_);
    }

    /// For the supervisor and the checker, whose threads end before the services do.
    Observer& observer() const { return services_.observer; }

    bool is_in_use() const { return users_ > 0; }

    /// Waits for the calls that are under way.
    void cut() {
        const std::scoped_lock lock(mutex_);
        is_cut_ = true;
    }

private:
    const Services services_;
    std::shared_mutex mutex_;
    bool is_cut_ = false;
    std::atomic<int> users_ = 0;
};

}  // namespace adit::engine
