#pragma once

#include "cpu/cryptonight/hasher.hpp"
#include "cpu/host.hpp"
#include "cpu/processor.hpp"
#include "cpu/threaded_searcher.hpp"

namespace adit::cpu {

/// As many threads, and then as many hashes in step on each, as have their scratchpads in the host's caches.
Shape cryptonight_shape(const cryptonight::Variant& variant, const Options& options, const Host& host);

class CryptonightSearcher final : public ThreadedSearcher {
public:
    CryptonightSearcher(const Algorithm& algorithm, Purpose purpose, const Options& options, const Host& host,
                        Reporter& reporter);

    void prepare(const Work& work, const std::stop_token& stop) override;

private:
    void hash_batch(u32 thread, Batch batch, const std::stop_token& stop) override;

    Purpose purpose_;
    Reporter& reporter_;
    std::vector<CryptonightHasher> hashers_;  ///< One for each thread.
    bool is_prepared_ = false;
};

FamilyCode cryptonight_code();

}  // namespace adit::cpu
