#pragma once

#include "algo/ethash/light_cache.hpp"
#include "algo/fishhash/parameters.hpp"

namespace adit::fishhash {

using Mix = std::array<u32, 32>;

/// What a walk begins with. `input` has its nonce in place.
ethash::Item start_of(const Parameters& parameters, ByteView input);

/// The numbers whose remainders by the count of pages are the pages that `round` reads.
std::array<u32, pages_per_round> picks(const Parameters& parameters, const Mix& mix, u32 round);

/// The hash of a walk that began with `start` and ended with `mix`.
Hash256 close(const Parameters& parameters, const ethash::Item& start, const Mix& mix);

/// The plain reference. It computes the 192 items that the hash reads from the light cache.
Hash256 hash(const Parameters& parameters, const ethash::LightCache& cache, ByteView input);

}  // namespace adit::fishhash
