#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>
#include <thread>

#include "algo/cache_store.hpp"
#include "algo/work.hpp"

namespace adit::judge {

/// Builds light caches before they are needed, on a thread that exists only once one is asked for. Any thread may call
/// it, and no call waits.
class CacheBuilder {
public:
    /// About an hour on Ethereum Classic, and four on Ravencoin.
    static constexpr u64 lead_blocks = 250;

    /// `caches` outlives the builder, whose end cancels the builds.
    explicit CacheBuilder(CacheStore& caches) : caches_(caches) {}

    void request(const TableKey& table);

    /// The same in place of all requests that have not been begun.
    void request_only(const TableKey& table);

    /// Asks for the next table's cache if `work` is near the end of its own and the budget has room for both. It does
    /// so once for a table, so that chains that compete for a tight budget cannot keep the thread busy.
    void notice(const Work& work);

private:
    void enqueue(const TableKey& table);
    void run(const std::stop_token& stop);

    CacheStore& caches_;
    std::mutex mutex_;
    std::condition_variable_any requested_;
    std::deque<TableKey> queue_;
    std::set<TableKey> noticed_;
    std::jthread builder_;  ///< Last, since it uses the rest.
};

}  // namespace adit::judge
