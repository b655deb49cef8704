#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>
#include <thread>

#include "algo/ethash/cache_store.hpp"
#include "algo/work.hpp"

namespace adit::judge {

/// Builds light caches on a thread of its own before they are needed. Any thread may call it.
class CacheBuilder {
public:
    /// About an hour on Ethereum Classic, and four on Ravencoin.
    static constexpr u64 lead_blocks = 250;

    /// `caches` outlives the object, whose end cancels the builds.
    explicit CacheBuilder(ethash::CacheStore& caches) : caches_(caches) {}

    /// Asks for the next epoch if `work` is near the end of its own and the budget has room for both. It does so once
    /// for an epoch, so that chains that compete for a tight budget cannot keep the thread busy.
    void notice(const Work& work);

    void request(const ethash::Epoch& epoch);

private:
    void enqueue(const ethash::Epoch& epoch);
    void run(const std::stop_token& stop);

    ethash::CacheStore& caches_;
    std::mutex mutex_;
    std::condition_variable_any requested_;
    std::deque<ethash::Epoch> queue_;
    std::set<ethash::Epoch> noticed_;
    std::jthread builder_;  ///< Started by the first request. Last, since it uses the rest.
};

}  // namespace adit::judge
