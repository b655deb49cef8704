#include "engine/next_epoch.hpp"

namespace adit::engine {
namespace {

/// About five minutes, at the 13 s of an Ethash block and the 60 s of a KawPow block.
u64 near_blocks(const Algorithm& algorithm) {
    return algorithm.family() == Family::kawpow ? 6 : 24;
}

}  // namespace

std::optional<NextEpoch> next_epoch_after(const Work& work) {
    if (!work.algorithm->has_dataset()) return std::nullopt;
    const ethash::Parameters& chain = work.algorithm->dataset();
    const u64 height = work.height.value_or(u64{work.epoch.seed_rounds} * chain.epoch_length);
    u64 first = (height / chain.epoch_length + 1) * chain.epoch_length;
    // The middle of a doubled epoch. At the doubling itself the number changes, by falling.
    if (ethash::epoch_number(chain, first) == ethash::epoch_number(chain, height)) first += chain.epoch_length;
    if (ethash::epoch_number(chain, first) > ethash::max_epoch) return std::nullopt;
    if (work.height && first - height > near_blocks(*work.algorithm)) return std::nullopt;
    return NextEpoch{Work::from_header(*work.algorithm, work.header(), first), work.height.has_value()};
}

void CacheBuilder::request(const ethash::Epoch& epoch) {
    const std::scoped_lock lock(mutex_);
    wanted_ = epoch;
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    requested_.notify_one();
}

void CacheBuilder::run(const std::stop_token& stop) {
    std::optional<ethash::Epoch> begun;
    std::unique_lock lock(mutex_);
    while (requested_.wait(lock, stop, [&] { return wanted_ != begun; })) {
        begun = wanted_;
        lock.unlock();
        try {
            caches_.get(*begun, stop);
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a device says so when the epoch comes.
        }
        lock.lock();
    }
}

}  // namespace adit::engine
