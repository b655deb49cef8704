#include "cpu/verifier.hpp"

#include <algorithm>
#include <map>

#include "cpu/cryptonight/searcher.hpp"
#include "cpu/ethash.hpp"
#include "cpu/kawpow.hpp"

namespace adit::cpu {

/// What one thread hashes with. It holds no light cache, so the store alone decides which stay in memory.
class Verifier::Workspace {
public:
    Workspace(ethash::CacheStore& caches, const Features& features)
        : caches_(caches), features_(features), cryptonight_(features) {}

    /// Takes any number of slots that share memory and program number.
    void hash(std::span<Slot> slots, const std::stop_token& stop) {
        const Work& work = *slots.front().work;
        const auto in_batches = [&, size = step_for(*work.algorithm)](const auto& hash_batch) {
            for (size_t first = 0; first < slots.size(); first += size)
                hash_batch(slots.subspan(first, std::min(size, slots.size() - first)));
        };
        if (work.algorithm->family() == Family::cryptonight) {
            in_batches([&](Batch batch) { cryptonight_.hash(batch, stop); });
            return;
        }
        const Dataset dataset(work.epoch, caches_.get(work.epoch, stop), features_);
        if (work.algorithm->family() == Family::ethash)
            in_batches([&](Batch batch) { hash_ethash(dataset, batch, stop); });
        else
            in_batches([&](Batch batch) { kawpow_.hash(dataset, batch, stop); });
    }

private:
    ethash::CacheStore& caches_;
    Features features_;
    CryptonightHasher cryptonight_;
    KawpowHasher kawpow_;
};

/// Takes an idle workspace, or a new one, for as long as it lives.
class Verifier::Loan {
public:
    explicit Loan(Verifier& owner) : owner_(owner) {
        const std::scoped_lock lock(owner.mutex_);
        if (owner.idle_.empty()) owner.idle_.emplace_front(owner.caches_, owner.features_);
        held_.splice(held_.begin(), owner.idle_, owner.idle_.begin());
    }

    ~Loan() {
        const std::scoped_lock lock(owner_.mutex_);
        owner_.idle_.splice(owner_.idle_.begin(), held_);
    }

    Workspace* operator->() { return &held_.front(); }

private:
    Verifier& owner_;
    std::list<Workspace> held_;
};

Verifier::Verifier(ethash::CacheStore& caches, const Features& features) : caches_(caches), features_(features) {}

Verifier::~Verifier() = default;

Digest Verifier::hash(const Work& work, u64 nonce, const std::stop_token& stop) {
    Slot slot{.work = &work, .nonce = nonce};
    hash_in_step({&slot, 1}, stop);
    return slot.digest;
}

void Verifier::hash_in_step(Batch slots, const std::stop_token& stop) {
    Loan(*this)->hash(slots, stop);
}

size_t Verifier::step_for(const Algorithm& algorithm) {
    if (algorithm.has_dataset()) return algorithm.family() == Family::ethash ? ethash_batch : kawpow_batch;
    // Every core may be verifying, so each keeps to its share of the cache.
    static const Host host = Host::detect();
    static const Options every_core{.threads = host.threads};
    return cryptonight_shape(algorithm.variant(), every_core, host).batch;
}

std::vector<Digest> Verifier::hash_all(std::span<const Attempt> attempts, const std::stop_token& stop) {
    std::map<std::tuple<const Algorithm*, ethash::Epoch, u64>, std::vector<size_t>> groups;
    for (size_t i = 0; i < attempts.size(); ++i) {
        const Work& work = attempts[i].work;
        groups[{work.algorithm, work.epoch, work.program_number()}].push_back(i);
    }

    Loan workspace(*this);
    std::vector<Digest> digests(attempts.size());
    for (const auto& [key, places] : groups) {
        std::vector<Slot> slots;
        for (const size_t place : places)
            slots.push_back({.work = &attempts[place].work, .nonce = attempts[place].nonce});
        workspace->hash(slots, stop);
        for (size_t i = 0; i < slots.size(); ++i) digests[places[i]] = slots[i].digest;
    }
    return digests;
}

}  // namespace adit::cpu
