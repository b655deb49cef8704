#include "cli/pool_log.hpp"

namespace adit::cli {

void PoolLog::on_connected(const pool::PoolInUse& node) {
    ledger_.on_connected(node);
    log_.say(Tone::strong, "Connected to {} ({}{}){}{}", node.address.text(), protocol_name(node.protocol),
             node.index > 0 ? ", a backup" : "", node.payee.empty() ? "" : ": a block pays ", node.payee);
}

void PoolLog::on_failure(const pool::Failure& failure) {
    ledger_.on_failure(failure);
    log_.say(Tone::warning, "Node {}: {}; trying {} in {:.3g} s", failure.address.text(), failure.reason,
             failure.next_index == failure.index ? "again" : fmt::format("node {}", failure.next_index + 1),
             Seconds(failure.pause).count());
}

void PoolLog::on_job(const JobPtr& job) {
    ledger_.on_job(job);
    cache_builder_.notice(job->work);
    log_.say(Tone::plain, "{}", miner::describe(*job));
}

void PoolLog::on_note(pool::Severity severity, const std::string& text) {
    ledger_.on_note(severity, text);
    log_.say(miner::tone_of(severity), "{}", text);
}

/// A miner over getwork may connect for each request.
Tone PoolLog::tone_of_visit(const server::Miner& miner) {
    return !is_bridge_ || (miner.dialect != "getwork" && visit_lines_.admit()) ? Tone::plain : Tone::detail;
}

void PoolLog::on_login(const server::Miner& miner) {
    log_.say(tone_of_visit(miner), "Miner {} logged in from {} as {} ({})", miner.number, miner.address.text(),
             miner.login, miner.dialect);
}

void PoolLog::on_disconnect(const server::Miner& miner, const std::string& reason) {
    const std::string origin = miner.dialect.empty() ? " from " + miner.address.text() : "";
    log_.say(tone_of_visit(miner), "Miner {}{} left: {}", miner.number, origin, reason);
}

void PoolLog::on_share(const server::Judgement& share) {
    constexpr std::array outcomes{"accepted", "stale", "invalid", "duplicate"};
    const bool is_accepted = share.outcome == server::Outcome::accepted;
    const bool is_shown = !is_bridge_ || (share.outcome > server::Outcome::stale && fault_lines_.admit());
    const Tone tone = is_accepted ? Tone::good : Tone::warning;
    log_.say(is_shown ? tone : Tone::detail, "Share of miner {} for job {}, nonce {:x}: {}{}{}", share.miner.number,
             share.job_id, share.nonce, outcomes.at(static_cast<size_t>(share.outcome)),
             share.reason.empty() ? "" : ": ", share.reason);
    alarm_.ring();
}

/// On a test chain most solutions come after another for their height.
Tone PoolLog::tone_of_solution(const pool::Verdict& verdict) {
    if (verdict.outcome == pool::Outcome::dropped)
        return verdict.stale || !fault_lines_.admit() ? Tone::detail : Tone::warning;
    return verdict.outcome == pool::Outcome::accepted ? Tone::good : Tone::warning;
}

void PoolLog::on_solution(const server::Miner& finder, const pool::Verdict& verdict) {
    ledger_.on_verdict(verdict);
    const std::string place = fmt::format("at height {} (miner {}, {})", verdict.share.job->work.height.value_or(0),
                                          finder.number, finder.login);
    constexpr std::array outcomes{"accepted", "refused", "not answered", "not sent"};
    if (verdict.is_block)
        log_.say(Tone::good, "Block found {}: the node's chain has it", place);
    else
        log_.say(tone_of_solution(verdict), "Solution {} {}{}{}", place,
                 outcomes.at(static_cast<size_t>(verdict.outcome)), verdict.reason.empty() ? "" : ": ", verdict.reason);
}

}  // namespace adit::cli
