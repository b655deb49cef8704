#include "api/pool_record.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace adit::api {

void ShareCounts::add(const pool::Verdict& verdict) {
    using pool::Outcome;
    if (verdict.stale || verdict.outcome == Outcome::dropped) ++stale;
    if (verdict.outcome == Outcome::rejected) ++rejected;
    if (verdict.outcome == Outcome::rejected && !verdict.stale) ++refused;
    if (verdict.outcome == Outcome::unanswered) ++unanswered;
    if (verdict.outcome != Outcome::accepted) return;
    ++accepted;
    accepted_hashes += verdict.share.job->target.difficulty();
    last_accepted = engine::now();
}

PoolStatus PoolRecord::status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

ShareCounts PoolRecord::shares() const {
    const std::scoped_lock lock(mutex_);
    return status_.shares;
}

void PoolRecord::on_connecting(size_t index, const net::Address& address) {
    const std::scoped_lock lock(mutex_);
    status_.pool = {.index = index, .address = address};
    status_.connected_since.reset();
}

void PoolRecord::on_connected(const pool::PoolInUse& pool) {
    const std::scoped_lock lock(mutex_);
    if (last_mined_ && last_mined_ != pool.index) ++status_.switches;
    last_mined_ = pool.index;
    status_.pool = pool;
    status_.connected_since = engine::now();
    add_message(false, fmt::format("Connected to {}", pool.address.text()));
}

void PoolRecord::on_failure(const pool::Failure& failure) {
    const std::scoped_lock lock(mutex_);
    ++status_.failures;
    status_.connected_since.reset();
    add_message(true, fmt::format("Pool {}: {}", failure.address.text(), failure.reason));
}

void PoolRecord::on_job(const JobPtr& job) {
    const std::scoped_lock lock(mutex_);
    if (status_.job && status_.job->work.epoch != job->work.epoch) ++status_.epoch_changes;
    ++status_.jobs;
    status_.job = job;
    status_.has_work = true;
}

void PoolRecord::on_work_lost() {
    const std::scoped_lock lock(mutex_);
    status_.has_work = false;
}

void PoolRecord::on_verdict(const pool::Verdict& verdict) {
    using pool::Outcome;
    const std::scoped_lock lock(mutex_);
    status_.shares.add(verdict);
    status_.shares_by_device[verdict.share.device].add(verdict);
    if (verdict.outcome == Outcome::accepted || verdict.outcome == Outcome::rejected) status_.latency = verdict.latency;
    if (verdict.outcome == Outcome::rejected) add_message(true, "Share refused: " + verdict.reason);
    if (verdict.outcome != Outcome::accepted) return;
    const double reached =
        difficulty_reached(verdict.share.digest.hash, verdict.share.job->work.algorithm->hash_order());
    status_.best.back() = std::max(status_.best.back(), reached);
    std::ranges::sort(status_.best, std::greater());
}

void PoolRecord::on_note(pool::Severity severity, const std::string& text) {
    if (severity == pool::Severity::detail) return;
    const std::scoped_lock lock(mutex_);
    add_message(severity == pool::Severity::warning, text);
}

void PoolRecord::add_message(bool is_warning, std::string text) {
    status_.messages.push_front({engine::now(), is_warning, std::move(text)});
    if (status_.messages.size() > max_messages) status_.messages.pop_back();
}

}  // namespace adit::api
