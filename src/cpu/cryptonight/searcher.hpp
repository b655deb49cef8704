#pragma once

#include <mutex>

#include "cpu/cryptonight/hasher.hpp"
#include "cpu/cryptonight/interleave.hpp"
#include "cpu/host.hpp"
#include "cpu/processor.hpp"
#include "cpu/threaded_searcher.hpp"

namespace adit::cpu {

/// As many threads as have a scratchpad each in the host's caches, and the most hashes in step that are worth timing.
Shape cryptonight_shape(const cryptonight::Variant& variant, const Options& options, const Host& host);

class CryptonightSearcher final : public ThreadedSearcher {
public:
    CryptonightSearcher(const Algorithm& algorithm, Purpose purpose, const Options& options, const Host& host,
                        Reporter& reporter);

    void prepare(const Work& work, const std::stop_token& stop) override;

private:
    /// Whether a search has a choice of interleaves.
    bool is_timed() const { return purpose_ == Purpose::search && shape().batch > 1; }
    u32 batch_size() override;
    void hash_batch(u32 thread, Batch batch, const std::stop_token& stop) override;

    Purpose purpose_;
    Reporter& reporter_;
    std::vector<CryptonightHasher> hashers_;  ///< One for each thread.

    std::mutex mutex_;
    std::optional<Interleave> interleave_;  ///< Once work is prepared.
};

FamilyCode cryptonight_code();

}  // namespace adit::cpu
