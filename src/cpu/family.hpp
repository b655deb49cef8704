#pragma once

#include "cpu/batch.hpp"
#include "cpu/host.hpp"
#include "cpu/processor.hpp"

namespace adit::cpu {

/// Hashes one family for one thread, with no table in memory. It may keep scratch memory between calls, but holds no
/// light cache, so the store alone decides which stay.
class BatchHasher {
public:
    virtual ~BatchHasher() = default;

    /// Takes up to the family's step of slots. Throws Cancelled if `stop` fires.
    virtual void hash(Batch batch, const std::stop_token& stop) = 0;
};

/// What a searcher is made with. The references outlive it.
struct SearcherParts {
    const Algorithm& algorithm;
    Purpose purpose;
    const Options& options;
    const Host& host;
    CacheStore& caches;
    Reporter& reporter;
};

/// A family's code for the CPU.
struct FamilyCode {
    /// How many hashes a verifying thread computes in step. Fewer are slower each, and more are no quicker.
    size_t (*step)(const Algorithm& algorithm);
    std::unique_ptr<BatchHasher> (*make_hasher)(CacheStore& caches, const Features& features);
    std::unique_ptr<Searcher> (*make_searcher)(const SearcherParts& parts);
};

const FamilyCode& code_for(const Algorithm& algorithm);

}  // namespace adit::cpu
