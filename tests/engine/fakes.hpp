#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <limits>
#include <mutex>
#include <thread>

#include "core/error.hpp"
#include "core/sleep.hpp"
#include "engine/engine.hpp"
#include "support/eventually.hpp"

namespace adit::test {

/// Holds threads back while it is shut.
class Gate {
public:
    void shut() { set(false); }
    void open() { set(true); }

    /// Throws Cancelled if `stop` fires first.
    void pass(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        if (!opened_.wait(lock, stop, [&] { return is_open_; })) throw Cancelled();
    }

private:
    void set(bool is_open) {
        const std::scoped_lock lock(mutex_);
        is_open_ = is_open;
        opened_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable_any opened_;
    bool is_open_ = true;
};

/// A stand-in for a hash that costs nanoseconds and depends on all that the real one does.
inline Digest toy_hash(const Work& work, u64 nonce) {
    u64 state =
        nonce ^ (u64{work.input.at(0)} << 56) ^ (u64{work.table.number} << 48) ^ (work.algorithm->name.size() << 40);
    Digest digest;
    for (size_t offset = 0; offset < 32; offset += 8) {
        state = (state ^ (state >> 31)) * 0x9e3779b97f4a7c15 + 1;
        state = (state ^ (state >> 29)) * 0xbf58476d1ce4e5b9;
        store(digest.hash.data() + offset, state);
    }
    return digest;
}

struct ToyHasher final : Hasher {
    Digest hash(const Work& work, u64 nonce, const std::stop_token& stop) override {
        gate.pass(stop);
        return toy_hash(work, nonce);
    }

    Gate gate;
};

/// How a fake device behaves, and what it has been through. It outlives the engine.
struct Rigging {
    std::function<Digest(const Work&, u64)> hash = toy_hash;
    u64 batch_nonces = 64;
    std::chrono::microseconds batch_time{200};
    std::atomic<u32> largest_epoch = std::numeric_limits<u32>::max();
    std::atomic<bool> fails_search = false;
    std::atomic<bool> has_wrong_options = false;
    std::atomic<bool> is_healed_by_reset = false;  ///< Of `fails_search`.
    std::atomic<bool> dataset_is_damaged = false;  ///< In 1% of its pages, until a new searcher builds another.
    std::atomic<bool> stalls = false;              ///< The next batch waits until its search is stopped.
    std::atomic<double> celsius = 50;
    std::atomic<bool> corrupts_hits = false;
    bool corrupts_hashes = false;
    bool loses_hits = false;
    Gate prepare_gate;
    Gate batch_gate;  ///< Holds a batch back, even past the end of its job, as a card's launch would.
    Gate reset_gate;
    Gate sensor_gate;

    std::atomic<int> processors = 0;
    std::atomic<int> resets = 0;
    std::atomic<int> calls_ahead = 0;
    std::atomic<u64> height_ahead = 0;
    std::atomic<bool> ahead_is_near = false;
    std::atomic<int> searchers = 0;
    std::atomic<int> most_searchers = 0;
    std::atomic<int> prepares = 0;
    std::atomic<int> cancelled_prepares = 0;
    std::atomic<int> tests = 0;
    std::atomic<int> searches = 0;
    std::atomic<int> batches_begun = 0;
    std::atomic<u64> hits = 0;
    std::vector<NonceRange> ranges;  ///< Read it when the engine is gone.
};

class FakeSearcher final : public Searcher {
public:
    explicit FakeSearcher(Rigging& rigging) : rigging_(rigging) {
        rigging_.most_searchers = std::max(rigging_.most_searchers.load(), ++rigging_.searchers);
        rigging_.dataset_is_damaged = false;
    }
    ~FakeSearcher() override { --rigging_.searchers; }

    void prepare(const Work& work, const std::stop_token& stop) override {
        ++rigging_.prepares;
        if (rigging_.has_wrong_options) throw InputError("bfactor is 0 to 12, not 13");
        if (work.table.number > rigging_.largest_epoch) throw OutOfMemory("epoch {} is too large", work.table.number);
        try {
            rigging_.prepare_gate.pass(stop);
        } catch (const Cancelled&) {
            ++rigging_.cancelled_prepares;
            throw;
        }
    }

    void search(const Work& work, const Target& target, Feed& feed, const std::stop_token& stop) override {
        ++rigging_.searches;
        while (!stop.stop_requested()) {
            if (rigging_.fails_search) throw Error("the card fell off the bus");
            if (rigging_.stalls.exchange(false)) sleep_unless_stopped(std::chrono::years(1), stop);
            const NonceRange range = feed.take(rigging_.batch_nonces);
            if (range.count == 0) return;
            const engine::Time start = engine::now();
            rigging_.ranges.push_back(range);
            ++rigging_.batches_begun;
            rigging_.batch_gate.pass({});
            std::this_thread::sleep_for(rigging_.batch_time);
            for (u64 i = 0; i < range.count; ++i) try_nonce(work, target, range.first + i, feed);
            feed.finished(range.count, (engine::now() - start).count());
        }
    }

    std::vector<Digest> hash(std::span<const Attempt> attempts, const std::stop_token&) override {
        ++rigging_.tests;
        std::vector<Digest> digests;
        for (const Attempt& attempt : attempts) digests.push_back(digest_of(attempt.work, attempt.nonce));
        if (rigging_.corrupts_hashes) digests.back().mix[31] ^= 1;
        return digests;
    }

    void prepare_ahead(const Work& next, bool is_near) override {
        rigging_.height_ahead = *next.height;
        rigging_.ahead_is_near = is_near;
        ++rigging_.calls_ahead;
    }

private:
    Digest digest_of(const Work& work, u64 nonce) const {
        Digest digest = rigging_.hash(work, nonce);
        // Of hashes that read 64 pages each, 47% meet a damaged one.
        if (rigging_.dataset_is_damaged && digest.hash[20] < 120) digest.hash[16] ^= 1;
        return digest;
    }

    void try_nonce(const Work& work, const Target& target, u64 nonce, Feed& feed) {
        Digest digest = digest_of(work, nonce);
        const u64 top = Target(as_big_endian(digest.hash, work.algorithm->hash_order())).top64();
        if (top > target.top64() || rigging_.loses_hits) return;
        if (rigging_.corrupts_hits) digest.hash[16] ^= 1;
        feed.found({nonce, digest});
        ++rigging_.hits;
    }

    Rigging& rigging_;
};

class FakeProcessor final : public Processor {
public:
    explicit FakeProcessor(Rigging& rigging) : rigging_(rigging) { ++rigging_.processors; }
    ~FakeProcessor() override { --rigging_.processors; }

    void reset() override {
        rigging_.reset_gate.pass({});
        if (rigging_.is_healed_by_reset) rigging_.fails_search = false;
        ++rigging_.resets;
    }

    const ProcessorInfo& info() const override { return info_; }

    std::unique_ptr<Searcher> make_searcher(const Algorithm&, Purpose, Reporter&) override {
        return std::make_unique<FakeSearcher>(rigging_);
    }

private:
    Rigging& rigging_;
    ProcessorInfo info_{.name = "Fake", .backend = Backend::cuda, .is_gpu = true};
};

class Recorder final : public engine::Observer {
public:
    std::vector<Share> shares() const {
        const std::scoped_lock lock(mutex_);
        return shares_;
    }

    std::atomic<u64> share_count = 0;
    std::atomic<u64> dropped_hits = 0;
    std::atomic<int> starts = 0;
    std::atomic<int> stops = 0;
    std::atomic<int> used_up = 0;
    std::atomic<int> heat_changes = 0;
    std::atomic<int> missing_sensors = 0;
    std::atomic<int> left_behind = 0;

private:
    void share_found(const Share& share) override {
        const std::scoped_lock lock(mutex_);
        shares_.push_back(share);
        ++share_count;
    }
    void hit_dropped(const engine::DeviceStatus&, std::string_view) override { ++dropped_hits; }
    void device_started(const engine::DeviceStatus&, const Work&) override { ++starts; }
    void device_stopped(const engine::DeviceStatus&) override { ++stops; }
    void heat_changed(const engine::DeviceStatus&, const engine::HeatChange&) override { ++heat_changes; }
    void sensor_is_missing(const engine::DeviceStatus&) override { ++missing_sensors; }
    void device_left_behind(const engine::DeviceStatus&) override { ++left_behind; }
    void nonces_used_up(const Job&) override { ++used_up; }

    mutable std::mutex mutex_;
    std::vector<Share> shares_;
};

}  // namespace adit::test
