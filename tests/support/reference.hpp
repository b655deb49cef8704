#pragma once

#include "algo/cache_store.hpp"
#include "algo/hasher.hpp"

namespace adit {

/// The plain references of all families: slow, portable, and the judge of every faster path.
class ReferenceHasher final : public Hasher {
public:
    /// `caches` outlives the hasher.
    explicit ReferenceHasher(CacheStore& caches) : caches_(caches) {}

    Digest hash(const Work& work, u64 nonce, const std::stop_token& stop) override {
        return work.algorithm->rules().hash(work, nonce, caches_, stop);
    }

private:
    CacheStore& caches_;
};

}  // namespace adit
