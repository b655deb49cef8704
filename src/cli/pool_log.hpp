#pragma once

#include "cli/commands.hpp"
#include "core/rate_limit.hpp"
#include "judge/cache_builder.hpp"
#include "miner/alarm.hpp"
#include "miner/ledger.hpp"
#include "server/server.hpp"

namespace adit::cli {

/// Tells the log and the ledger what happens at `adit pool`, and rings for each share.
class PoolLog final : public server::Listener {
public:
    PoolLog(Context& context, miner::Ledger& ledger, miner::Alarm& alarm, bool is_bridge)
        : log_(context.log), ledger_(ledger), alarm_(alarm), is_bridge_(is_bridge), cache_builder_(context.caches) {}

private:
    void on_connecting(size_t index, const net::Address& address) override { ledger_.on_connecting(index, address); }
    void on_connected(const pool::PoolInUse& node) override;
    void on_failure(const pool::Failure& failure) override;
    void on_job(const JobPtr& job) override;
    void on_work_lost() override { ledger_.on_work_lost(); }
    void on_doubt(const std::string& cause) override { ledger_.on_doubt(cause); }
    void on_note(pool::Severity severity, const std::string& text) override;

    void on_login(const server::Miner& miner) override;
    void on_disconnect(const server::Miner& miner, const std::string& reason) override;
    void on_share(const server::Judgement& share) override;
    void on_solution(const server::Miner& finder, const pool::Verdict& verdict) override;

    Tone tone_of_visit(const server::Miner& miner);
    Tone tone_of_solution(const pool::Verdict& verdict);

    Log& log_;
    miner::Ledger& ledger_;
    miner::Alarm& alarm_;
    bool is_bridge_;  ///< It runs for months and has many miners, so less of what they do is worth a line.
    judge::CacheBuilder cache_builder_;
    RateLimit visit_lines_{2000, std::chrono::milliseconds(500)};
    RateLimit fault_lines_{30, std::chrono::seconds(1)};
};

}  // namespace adit::cli
