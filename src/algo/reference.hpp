#pragma once

#include "algo/ethash/cache_store.hpp"
#include "algo/hasher.hpp"

namespace adit {

/// The plain references of all three families: slow, portable, and the judge of every faster path.
class ReferenceHasher final : public Hasher {
public:
    /// `caches` outlives the hasher.
    explicit ReferenceHasher(ethash::CacheStore& caches) : caches_(caches) {}

    Digest hash(const Work& work, u64 nonce, const std::stop_token& stop) override;

private:
    ethash::CacheStore& caches_;
};

}  // namespace adit
