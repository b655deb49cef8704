#pragma once

#include <atomic>

#include "core/rate_limit.hpp"
#include "miner/keys.hpp"
#include "miner/ledger.hpp"
#include "miner/rig.hpp"
#include "os/service.hpp"
#include "pool/client.hpp"

namespace adit::miner {

/// Joins a rig to its pools: jobs go one way, shares the other, and both into the log.
class Session final : private pool::Listener {
public:
    /// Reads the user's pools again, and gives them to `use` if they may have changed. Both throw Error for bad ones.
    using Reload = std::function<void(const std::function<void(const pool::ClientSettings&)>& use)>;

    /// Starts to connect. `reload` runs within run(), at SIGHUP or its key.
    Session(Context& context, Rig& rig, Ledger& ledger, pool::ClientSettings pools, Reload reload = nullptr);
    ~Session() override;

    /// Mines until `shares` are accepted or the settings' time is up, and logs a summary however it ends. Throws what
    /// Rig::wait_until() throws, and Error if it fell short. `at_status` runs after each status line.
    ShareCounts run(std::optional<u64> shares,
                    const std::function<void(double hashes_per_second)>& at_status = nullptr);

private:
    /// Keeps a pool with a very low difficulty from filling the disk through the log.
    struct ShareLines {
        RateLimit limit;
        u64 left_out = 0;
    };

    void mine_until(const std::function<bool()>& is_done, const std::function<void(double)>& at_status);
    bool wait_until(engine::Time deadline, const std::function<bool()>& is_done);
    std::optional<double> report_status();
    void report_table();
    void listen_to_keys();
    void ask(std::atomic<bool>& wish);
    void reload_pools();
    void connect(const pool::ClientSettings& pools);
    void hang_up();
    void log_summary();

    void on_connecting(size_t index, const net::Address& address) override;
    void on_connected(const pool::PoolInUse& pool) override;
    void on_failure(const pool::Failure& failure) override;
    void on_job(const JobPtr& job) override;
    void on_work_lost() override;
    void on_verdict(const pool::Verdict& verdict) override;
    void on_doubt(const std::string& cause) override;
    void on_note(pool::Severity severity, const std::string& text) override;
    void on_gave_up() override;

    Context& context_;
    Rig& rig_;
    Ledger& ledger_;
    pool::ClientSettings pools_;
    Reload reload_;
    const engine::Time start_ = engine::now();
    os::ServiceManager service_;

    // Only the client's thread uses these.
    ShareLines good_lines_{RateLimit(1000, std::chrono::milliseconds(100))};
    ShareLines bad_lines_{RateLimit(30, std::chrono::seconds(1))};
    RateLimit doubt_lines_{5, std::chrono::seconds(10)};
    bool has_doubt_ = false;

    std::atomic<bool> gave_up_ = false;
    std::atomic<bool> wants_table_ = false;
    std::atomic<bool> wants_reload_ = false;

    // Last, since their threads use the rest.
    std::unique_ptr<pool::Client> client_;
    std::optional<KeyListener> keys_;
};

}  // namespace adit::miner
