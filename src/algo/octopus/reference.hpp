#pragma once

#include "algo/ethash/light_cache.hpp"
#include "algo/octopus/parameters.hpp"

namespace adit::octopus {

using Key = std::array<u64, 4>;  ///< The header hash, as SipHash's state.
using Mix = std::array<u32, 64>;

constexpr u32 multiply(u32 a, u32 b) {
    return static_cast<u32>(u64{a} * b % prime);
}

/// Modulo the prime.
u32 power(u32 base, u64 exponent);

/// What a header hash makes of the points: point k is a * z * z + b * z + c, where z is w to the power k.
struct Curve {
    u32 a, b, c, w;

    static Curve of(const Hash256& header);
};

std::array<u32, terms> points(const Hash256& header);

/// The coefficients, lowest first, of the polynomial that `nonce` shares with its group.
std::array<u32, terms> polynomial(const Hash256& header, u64 nonce);

/// The values of the polynomial at the points of `nonce`.
std::array<u32, accesses> values(const Hash256& header, u64 nonce);

/// What stands for the nonce in Ethash's opening message.
u64 fold_values(const std::array<u32, accesses>& values);

/// Shortens the mix after its last access.
Hash256 fold(const Mix& mix);

/// The pages of 256 bytes that an epoch's dataset has.
constexpr u32 page_count(const ethash::Epoch& epoch) {
    return epoch.dataset_pages / 2;
}

/// The plain reference. It computes the 128 items that the hash reads from the light cache.
Hash256 hash(const ethash::LightCache& cache, const ethash::Epoch& epoch, const Hash256& header, u64 nonce);

}  // namespace adit::octopus
