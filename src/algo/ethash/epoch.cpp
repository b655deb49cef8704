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
    const bool ever_doubles = parameters.doubling_height != Parameters().doubling_height;
    return u64{parameters.epoch_length} * (ever_doubles && height >= parameters.doubling_height ? 2 : 1);
}

}  // namespace

u64 epoch_number(const Parameters& parameters, u64 height) {
    const u64 number = height / epoch_length_at(parameters, height);
    return number > parameters.last_epoch ? parameters.lasting_epoch : number;
}

u64 last_supported_epoch(const Parameters& parameters) {
    return std::clamp<u64>(parameters.fourfold_epoch - 1, max_epoch / 4, max_epoch);
}

Epoch epoch_at_height(const Parameters& parameters, u64 height) {
    const u64 number = epoch_number(parameters, height);
    if (number > last_supported_epoch(parameters))
        throw InputError("height {} is in epoch {}, past the limit of epoch {}", height, number,
                         last_supported_epoch(parameters));
    const auto size = static_cast<u32>(number >= parameters.fourfold_epoch ? 4 * number : number);
    return {.number = static_cast<u32>(number),
            .seed_rounds = static_cast<u32>(number * epoch_length_at(parameters, height) / parameters.epoch_length),
            .cache_rows = prime_size(parameters.cache_rows, size),
            .dataset_pages = prime_size(parameters.dataset_pages, size),
            .parents = parameters.parents};
}

std::optional<Epoch> epoch_with_seed(const Parameters& parameters, const Hash256& seed) {
    const auto rounds = static_cast<u64>(std::ranges::find(seed_chain(), seed) - seed_chain().begin());
    const u64 height = rounds * parameters.epoch_length;
    if (rounds == seed_chain().size() || epoch_number(parameters, height) > last_supported_epoch(parameters))
        return std::nullopt;
    const Epoch epoch = epoch_at_height(parameters, height);
    return epoch.seed_rounds == rounds ? std::optional(epoch) : std::nullopt;
}

Hash256 seed_hash(const Epoch& epoch) {
    return seed_chain().at(epoch.seed_rounds);
}

}  // namespace adit::ethash
