#include "algo/reference.hpp"

#include "algo/cryptonight/reference.hpp"
#include "algo/ethash/hashimoto.hpp"
#include "algo/kawpow/reference.hpp"

namespace adit {

Digest ReferenceHasher::hash(const Work& work, u64 nonce, const std::stop_token& stop) {
    const Algorithm& algorithm = *work.algorithm;
    if (algorithm.family() == Family::cryptonight)
        return {.hash = cryptonight::hash(algorithm.variant(), work.blob_with(nonce), work.program_number(), stop)};
    const auto cache = caches_.get(work.epoch, stop);
    if (algorithm.family() == Family::ethash) return ethash::hash(*cache, work.epoch, work.header(), nonce);
    return kawpow::hash(algorithm.kawpow(), *cache, work.epoch, work.program_number(), work.header(), nonce);
}

}  // namespace adit
