#include "algo/ethash/epoch.hpp"

#include <algorithm>
#include <atomic>

#include "core/error.hpp"
#include "hash/keccak.hpp"

namespace adit::ethash {
namespace {

u32 largest_prime_up_to(u32 limit) {
    const auto is_prime = [](u32 odd) {
        for (u32 divisor = 3; divisor * divisor <= odd; divisor += 2)
            if (odd % divisor == 0) return false;
        return true;
    };
    u32 candidate = (limit - 1) | 1;
    while (!is_prime(candidate)) candidate -= 2;
    return candidate;
}

/// The search for a prime takes longer than a card takes for thousands of shares, so the latest are remembered, each in
/// one word with its limit.
u32 prime_size(const Growth& growth, u32 epoch_number) {
    static std::array<std::atomic<u64>, 8191> found;
    const u32 limit = growth.first + growth.step * epoch_number;
    std::atomic<u64>& place = found.at(limit % found.size());
    u64 entry = place;
    if (entry >> 32 != limit) place = entry = u64{limit} << 32 | largest_prime_up_to(limit);
    return static_cast<u32>(entry);
}

/// Every seed hash that a supported epoch can have, by its rounds. A job's seed hash then costs a search, not a walk.
const std::vector<Hash256>& seed_chain() {
    static const std::vector<Hash256> chain = [] {
        std::vector<Hash256> seeds(2 * max_epoch + 1);
        for (size_t i = 1; i < seeds.size(); ++i) seeds[i] = keccak::hash256(seeds[i - 1]);
        return seeds;
    }();
    return chain;
}

u64 epoch_length_at(const Parameters& parameters, u64 height) {
    return u64{parameters.epoch_length} * (height >= parameters.doubling_height ? 2 : 1);
}

}  // namespace

u64 epoch_number(const Parameters& parameters, u64 height) {
    return height / epoch_length_at(parameters, height);
}

Epoch epoch_at_height(const Parameters& parameters, u64 height) {
    const u64 length = epoch_length_at(parameters, height);
    if (height / length > max_epoch)
        throw InputError("height {} is in epoch {}, past the limit of epoch {}", height, height / length, max_epoch);
    const auto number = static_cast<u32>(height / length);
    return {.number = number,
            .seed_rounds = static_cast<u32>(number * length / parameters.epoch_length),
            .cache_rows = prime_size(parameters.cache_rows, number),
            .dataset_pages = prime_size(parameters.dataset_pages, number),
            .parents = parameters.parents};
}

std::optional<Epoch> epoch_with_seed(const Parameters& parameters, const Hash256& seed) {
    const auto found = std::ranges::find(seed_chain(), seed);
    if (found == seed_chain().end()) return std::nullopt;
    const u64 height = static_cast<u64>(found - seed_chain().begin()) * parameters.epoch_length;
    const u64 length = epoch_length_at(parameters, height);
    if (height % length != 0 || height / length > max_epoch) return std::nullopt;
    return epoch_at_height(parameters, height);
}

Hash256 seed_hash(const Epoch& epoch) {
    return seed_chain().at(epoch.seed_rounds);
}

}  // namespace adit::ethash
