#include "miner/ledger.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::miner {
namespace {

/// In the largest unit of which it has two.
std::string rough_time(Seconds time) {
    constexpr auto units = std::to_array<std::pair<double, std::string_view>>(
        {{365.25 * 86'400, "years"}, {86'400, "days"}, {3'600, "hours"}, {60, "minutes"}});
    for (const auto& [seconds, name] : units)
        if (time.count() >= 2 * seconds) return fmt::format("{:.1f} {}", time.count() / seconds, name);
    return fmt::format("{:.1f} s", time.count());
}

}  // namespace

void ShareCounts::add(const pool::Verdict& verdict) {
    using pool::Outcome;
    if (verdict.stale) ++stale;
    if (verdict.outcome == Outcome::dropped && !verdict.stale) ++dropped;
    if (verdict.outcome == Outcome::rejected) ++rejected;
    if (verdict.outcome == Outcome::rejected && !verdict.stale) ++refused;
    if (verdict.outcome == Outcome::unanswered) ++unanswered;
    if (verdict.outcome != Outcome::accepted) return;
    ++accepted;
    if (verdict.is_block) ++blocks;
    accepted_hashes += verdict.share.job->target.difficulty();
    last_accepted = engine::now();
}

std::string why_uncredited(const PoolStatus& pool, std::span<const engine::DeviceStatus> devices) {
    using enum engine::DeviceState;
    const auto works = [](const auto& device) { return device.state == searching || device.state == preparing; };
    if (!pool.doubt.empty() || devices.empty() || std::ranges::any_of(devices, works)) return pool.doubt;
    return fmt::format("no device is mining; {} is {}", devices[0].label(), name_of(devices[0].state));
}

std::optional<Seconds> time_to_block(const PoolStatus& pool, std::optional<double> hashes_per_second) {
    if (!pool.pool.is_solo || !pool.job || hashes_per_second.value_or(0) <= 0) return std::nullopt;
    return Seconds(pool.job->target.difficulty() / *hashes_per_second);
}

std::string blocks_text(const PoolStatus& pool, std::optional<double> hashes_per_second) {
    const std::optional<Seconds> wait = time_to_block(pool, hashes_per_second);
    if (!wait) return {};
    return fmt::format(" | {} found, one expected every {}", counted(pool.shares.blocks, "block"), rough_time(*wait));
}

PoolStatus Ledger::status() const {
    const std::scoped_lock lock(mutex_);
    PoolStatus status = status_;
    if (!status.has_work && status.doubt.empty())
        status.doubt = last_trouble_.empty() ? "no pool has work for us yet" : "there is no work; " + last_trouble_;
    if (status.jobs == 0) return status;
    const Time now = engine::now();
    status.shares.credited_rate = 0;
    for (const auto& [device, meter] : credit_by_device_) {
        const double rate = meter.rate_between(std::max(mining_since_, now - credit_window), now);
        status.shares_by_device[device].credited_rate = rate;
        *status.shares.credited_rate += rate;
    }
    return status;
}

ShareCounts Ledger::shares() const {
    const std::scoped_lock lock(mutex_);
    return status_.shares;
}

void Ledger::on_connecting(size_t index, const net::Address& address) {
    const std::scoped_lock lock(mutex_);
    status_.pool = {.index = index, .address = address};
    status_.connected_since.reset();
}

void Ledger::on_connected(const pool::PoolInUse& pool) {
    const std::scoped_lock lock(mutex_);
    if (last_mined_ && last_mined_ != pool.index) ++status_.switches;
    last_mined_ = pool.index;
    status_.pool = pool;
    status_.connected_since = engine::now();
    add_message(false, fmt::format("Connected to {}", pool.address.text()));
}

void Ledger::on_failure(const pool::Failure& failure) {
    const std::scoped_lock lock(mutex_);
    ++status_.failures;
    status_.connected_since.reset();
    last_trouble_ = fmt::format("pool {}: {}", failure.address.text(), failure.reason);
    add_message(true, fmt::format("Pool {}: {}", failure.address.text(), failure.reason));
}

void Ledger::on_job(const JobPtr& job) {
    const std::scoped_lock lock(mutex_);
    if (status_.job && status_.job->work.table != job->work.table) ++status_.epoch_changes;
    if (!status_.job || status_.job->work.algorithm != job->work.algorithm) {
        mining_since_ = engine::now();
        credit_by_device_.clear();
    }
    last_trouble_.clear();
    ++status_.jobs;
    status_.job = job;
    status_.has_work = true;
}

void Ledger::on_work_lost() {
    const std::scoped_lock lock(mutex_);
    status_.has_work = false;
}

void Ledger::on_verdict(const pool::Verdict& verdict) {
    using pool::Outcome;
    const std::scoped_lock lock(mutex_);
    status_.shares.add(verdict);
    status_.shares_by_device[verdict.share.device].add(verdict);
    if (verdict.outcome == Outcome::accepted || verdict.outcome == Outcome::rejected) status_.latency = verdict.latency;
    if (verdict.outcome == Outcome::rejected) add_message(true, "Share refused: " + verdict.reason);
    if (verdict.outcome != Outcome::accepted) return;
    if (verdict.is_block)
        add_message(false, fmt::format("Block found at height {}", verdict.share.job->work.height.value_or(0)));
    if (const Job& job = *verdict.share.job; status_.job && job.work.algorithm == status_.job->work.algorithm) {
        const Time now = engine::now();
        credit_by_device_[verdict.share.device].add(static_cast<u64>(std::min(job.target.difficulty() + 0.5, 0x1p63)),
                                                    now, now);
    }
    const double reached =
        difficulty_reached(verdict.share.digest.hash, verdict.share.job->work.algorithm->hash_order());
    status_.best.back() = std::max(status_.best.back(), reached);
    std::ranges::sort(status_.best, std::greater());
}

void Ledger::on_doubt(const std::string& cause) {
    const std::scoped_lock lock(mutex_);
    status_.doubt = cause;
}

void Ledger::on_note(pool::Severity severity, const std::string& text) {
    if (severity < pool::Severity::info) return;
    const std::scoped_lock lock(mutex_);
    if (severity == pool::Severity::warning) last_trouble_ = "pool " + text;
    add_message(severity == pool::Severity::warning, text);
}

void Ledger::add_message(bool is_warning, std::string text) {
    status_.messages.push_front({engine::now(), is_warning, std::move(text)});
    if (status_.messages.size() > max_messages) status_.messages.pop_back();
}

}  // namespace adit::miner
