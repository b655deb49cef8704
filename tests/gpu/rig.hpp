#pragma once

#include <functional>
#include <map>

#include <gmock/gmock.h>

#include "gpu/device.hpp"
#include "gpu/discovery.hpp"
#include "support/reference.hpp"
#include "support/works.hpp"

namespace adit::test {

/// Every device of both back ends: PoCL in CI, and the real cards where there are any. None is a failure.
std::vector<gpu::Adapter> all_adapters();

/// Hands out one range in pieces as they are asked for, and keeps what comes back.
class RangeFeed final : public Feed {
public:
    explicit RangeFeed(NonceRange range) : left_(range) {}

    NonceRange take(u64 count) override;
    void found(const Hit& hit) override;
    void finished(u64 hashes, double /*seconds*/) override { finished_hashes += hashes; }

    std::map<u64, Digest> hits;
    u64 finished_hashes = 0;
    std::function<void()> on_take;

private:
    NonceRange left_;
};

/// A searcher on one adapter, with the reference to judge it by.
class Bench {
public:
    Bench(const gpu::Adapter& adapter, const Algorithm& algorithm, const gpu::Options& options = {},
          Purpose purpose = Purpose::search);

    Searcher& searcher() { return *searcher_; }
    Digest reference(const Work& work, u64 nonce) { return reference_.hash(work, nonce, {}); }

    /// Prepares for the attempts, and expects the device's digests to be the reference's.
    void expect_right_hashes(const std::vector<Attempt>& attempts);

    /// Expects a search of `range` to find exactly the reference's hits, of which there must be some.
    void expect_right_search(const Work& work, const Target& target, NonceRange range);

    /// Searches `range` with every hash a hit, and fires the stop when nonces are asked for the `last_take`th time.
    RangeFeed stopped_search(const Work& work, NonceRange range, int last_take);

    struct Progress final : Reporter {
        void note(std::string_view text) override { notes.emplace_back(text); }
        void dataset_progress(const TableKey& /*table*/, double fraction) override {
            fractions.push_back(fraction);
            if (on_progress) on_progress();
        }
        void dataset_built(const TableKey& /*table*/, double /*seconds*/) override { ++datasets; }

        std::vector<std::string> notes;
        std::vector<double> fractions;
        int datasets = 0;
        std::function<void()> on_progress;
    } progress;

private:
    CacheStore caches_;
    ReferenceHasher reference_{caches_};
    std::unique_ptr<Processor> processor_;
    std::unique_ptr<Searcher> searcher_;
};

/// A blob of `length` bytes that differs with `seed`.
Bytes patterned_blob(size_t length, u8 seed = 0);

}  // namespace adit::test
