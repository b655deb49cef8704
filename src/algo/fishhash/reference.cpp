#include "algo/fishhash/reference.hpp"

#include <algorithm>

#include "algo/ethash/hashimoto.hpp"
#include "hash/blake3.hpp"

namespace adit::fishhash {

ethash::Item start_of(const Parameters& parameters, ByteView input) {
    auto start = std::bit_cast<ethash::Item>(blake3::hash512(input));
    if (parameters.frame == Frame::karlsen) std::fill(start.begin() + 8, start.end(), 0);
    return start;
}

std::array<u32, pages_per_round> picks(const Parameters& parameters, const Mix& mix, u32 round) {
    if (!parameters.picks_by_whole_mix) return {mix[0], mix[4], mix[8]};
    std::array<u32, 8> g{};
    for (size_t k = 0; k < g.size(); ++k) g[k] = mix[4 * k] ^ mix[4 * k + 1] ^ mix[4 * k + 2] ^ mix[4 * k + 3];
    return {g[0] ^ g[3] ^ g[6], g[1] ^ g[4] ^ g[7], g[2] ^ g[5] ^ round};
}

Hash256 close(const Parameters& parameters, const ethash::Item& start, const Mix& mix) {
    const Hash256 folded = ethash::fold(mix);
    if (parameters.frame == Frame::karlsen) return blake3::hash256(folded);
    return blake3::hash256(ethash::closing_message(start, folded));
}

Hash256 hash(const Parameters& parameters, const ethash::LightCache& cache, ByteView input) {
    using Wide = std::array<u64, 16>;
    const auto page = [&](u32 pick) {
        const u32 index = pick % parameters.dataset_pages;
        return std::bit_cast<Mix>(std::array{cache.item(2 * index, parents), cache.item(2 * index + 1, parents)});
    };

    const ethash::Item start = start_of(parameters, input);
    auto mix = std::bit_cast<Mix>(std::array{start, start});
    for (u32 round = 0; round < rounds; ++round) {
        const auto [x, y, z] = picks(parameters, mix, round);
        Mix factor = page(y);
        for (size_t k = 0; k < mix.size(); ++k) factor[k] = ethash::fnv(mix[k], factor[k]);
        const auto a = std::bit_cast<Wide>(page(x));
        const auto b = std::bit_cast<Wide>(factor);
        auto c = std::bit_cast<Wide>(xored(page(z), mix));
        for (size_t k = 0; k < c.size(); ++k) c[k] += a[k] * b[k];
        mix = std::bit_cast<Mix>(c);
    }
    return close(parameters, start, mix);
}

}  // namespace adit::fishhash
