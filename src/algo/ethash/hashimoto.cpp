#include "algo/ethash/hashimoto.hpp"

#include "hash/keccak.hpp"

namespace adit::ethash {

std::array<u8, 40> opening_message(const Hash256& header, u64 nonce) {
    std::array<u8, 40> message{};
    store(message.data(), header);
    store(message.data() + 32, nonce);
    return message;
}

Hash256 fold(const std::array<u32, 32>& mix) {
    std::array<u32, 8> folded{};
    for (size_t k = 0; k < folded.size(); ++k)
        folded[k] = fnv(fnv(fnv(mix[4 * k], mix[4 * k + 1]), mix[4 * k + 2]), mix[4 * k + 3]);
    return std::bit_cast<Hash256>(folded);
}

std::array<u8, 96> closing_message(const Item& start, const Hash256& mix_hash) {
    std::array<u8, 96> message{};
    store(message.data(), start);
    store(message.data() + 64, mix_hash);
    return message;
}

Digest hash(const LightCache& cache, const Epoch& epoch, const Hash256& header, u64 nonce) {
    const auto start = std::bit_cast<Item>(keccak::hash512(opening_message(header, nonce)));

    std::array<u32, 32> mix{};
    for (size_t k = 0; k < mix.size(); ++k) mix[k] = start[k % 16];
    for (u32 access = 0; access < accesses; ++access) {
        const u32 page = fnv(access ^ start[0], mix[access % 32]) % epoch.dataset_pages;
        for (u32 half = 0; half < 2; ++half) {
            const Item item = cache.item(2 * page + half, epoch.parents);
            for (size_t k = 0; k < item.size(); ++k) mix[16 * half + k] = fnv(mix[16 * half + k], item[k]);
        }
    }

    const Hash256 mix_hash = fold(mix);
    return {.hash = keccak::hash256(closing_message(start, mix_hash)), .mix = mix_hash};
}

}  // namespace adit::ethash
