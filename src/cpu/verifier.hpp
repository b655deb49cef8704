#pragma once

#include "algo/ethash/cache_store.hpp"
#include "algo/hasher.hpp"

namespace adit::cpu {

/// The Hasher that the engine and the local pool judge with.
class Verifier final : public Hasher {
public:
    /// `caches` outlives the verifier.
    explicit Verifier(ethash::CacheStore& caches) : caches_(caches) {}

    Digest hash(const Work& work, u64 nonce, const std::stop_token& stop) override;

private:
    ethash::CacheStore& caches_;
};

}  // namespace adit::cpu
