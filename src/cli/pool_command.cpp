#include "cli/commands.hpp"
#include "cli/local_pool.hpp"
#include "miner/alarm.hpp"

namespace adit::cli {
namespace {

class PoolLog final : public server::Listener {
public:
    PoolLog(Log& log, miner::Alarm& alarm) : log_(log), alarm_(alarm) {}

    void on_login(const server::Miner& miner) override {
        log_.say(Tone::plain, "Miner {} logged in from {} as {} ({})", miner.number, miner.address, miner.login,
                 miner.dialect);
    }

    void on_disconnect(const server::Miner& miner, const std::string& reason) override {
        log_.say(Tone::plain, "Miner {} left: {}", miner.number, reason);
    }

    void on_job(const Job& job) override { log_.say(Tone::plain, "{}", miner::describe(job)); }

    void on_share(const server::Judgement& share) override {
        constexpr std::array outcomes{"accepted", "stale", "invalid", "duplicate"};
        log_.say(share.outcome == server::Outcome::accepted ? Tone::good : Tone::warning,
                 "Share of miner {} for job {}, nonce {:x}: {}{}{}", share.miner.number, share.job_id, share.nonce,
                 outcomes.at(static_cast<size_t>(share.outcome)), share.reason.empty() ? "" : ": ", share.reason);
        alarm_.ring();
    }

    void on_note(const std::string& text) override { log_.say(Tone::plain, "{}", text); }

private:
    Log& log_;
    miner::Alarm& alarm_;
};

}  // namespace

int run_pool(const Settings& settings, Context& context) {
    server::Settings pool = local_pool_settings(settings, fixed_algorithm(settings).facts().local_difficulty);
    pool.threads = settings.cpu.threads.value_or(0);
    miner::Alarm alarm;
    PoolLog listener(context.log, alarm);
    server::Server server(pool, context.verifier, listener);
    context.log.say(Tone::strong, "Listening on {} for {} miners", server.address().text(), pool.algorithm->name);

    const auto log_counts = [&] {
        server.stop();
        const server::Counts counts = server.counts();
        context.log.say(Tone::strong, "Summary: {} accepted, {} stale, {} invalid, {} duplicate", counts.accepted,
                        counts.stale, counts.invalid, counts.duplicate);
    };
    const auto lacks_shares = [&] { return settings.shares > server.counts().accepted; };
    const engine::Time end = miner::Alarm::after(settings.duration);
    try {
        while (engine::now() < end && (!settings.shares || lacks_shares())) alarm.sleep_until(end, context.stop);
    } catch (const Cancelled&) {
        log_counts();
        throw;
    }
    log_counts();
    if (lacks_shares()) throw Error("the time ran out before {} had come", counted(*settings.shares, "share"));
    return 0;
}

}  // namespace adit::cli
