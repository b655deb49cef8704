#include "server/workers.hpp"

#include <cmath>

namespace adit::server {
namespace {

/// A share's weight in a rate falls to 1/e in this time.
constexpr Seconds fading_time{600};

}  // namespace

void Counts::add(Outcome outcome) {
    constexpr std::array members{&Counts::accepted, &Counts::stale, &Counts::invalid, &Counts::duplicate};
    ++(this->*members.at(static_cast<size_t>(outcome)));
}

double Workers::Record::hashes_at(Clock::time_point now) const {
    return last_share ? faded_hashes * std::exp((*last_share - now) / fading_time) : 0;
}

void Workers::on_login(const Miner& miner) {
    const std::scoped_lock lock(mutex_);
    const auto now = Clock::now();
    while (!departures_.empty() && (departures_.size() > most_departed || now - departures_.begin()->first > time_kept))
        records_.erase(departures_.extract(departures_.begin()).mapped());
    Record& record = records_.try_emplace(key_of(miner), Record{{miner.login, miner.address.host}, now}).first->second;
    if (const auto departure = std::exchange(record.departure, std::nullopt)) departures_.erase(*departure);
    record.worker.dialect = miner.dialect;
    ++record.worker.connections;
}

void Workers::on_leaving(const Miner& miner) {
    const std::scoped_lock lock(mutex_);
    Record& record = records_.at(key_of(miner));
    if (--record.worker.connections == 0) record.departure = departures_.emplace(Clock::now(), key_of(miner));
}

void Workers::on_difficulty(const Miner& miner, u64 difficulty) {
    const std::scoped_lock lock(mutex_);
    records_.at(key_of(miner)).worker.difficulty = difficulty;
}

void Workers::on_share(const Miner& miner, Outcome outcome, u64 hashes) {
    const std::scoped_lock lock(mutex_);
    const auto now = Clock::now();
    Record& record = records_.at(key_of(miner));
    counts_.add(outcome);
    record.worker.shares.add(outcome);
    if (hashes == 0) return;
    record.faded_hashes = record.hashes_at(now) + static_cast<double>(hashes);
    record.last_share = now;
}

void Workers::on_block(const Miner& miner) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = records_.find(key_of(miner)); found != records_.end()) ++found->second.worker.blocks;
}

Counts Workers::counts() const {
    const std::scoped_lock lock(mutex_);
    return counts_;
}

std::vector<Worker> Workers::list() const {
    const std::scoped_lock lock(mutex_);
    const auto now = Clock::now();
    std::vector<Worker> list;
    list.reserve(records_.size());
    for (const auto& [key, record] : records_) {
        if (record.departure && now - (*record.departure)->first > time_kept) continue;
        Worker& worker = list.emplace_back(record.worker);
        if (!record.last_share) continue;
        // Time fades as the shares do, so a newcomer's rate is right from the start.
        const Seconds age = std::max<Seconds>(now - record.first_seen, Seconds(1));
        worker.hashes_per_second = record.hashes_at(now) / (fading_time.count() * -std::expm1(-age / fading_time));
        worker.since_last_share = now - *record.last_share;
    }
    return list;
}

}  // namespace adit::server
