#include "cpu/autolykos/table.hpp"

#include <numeric>

#include "cpu/blake2b_batch.hpp"

namespace adit::cpu {

void AutolykosTable::fetch(std::span<const u32> indices, Fetched& fetched) const {
    std::array<u32, max_entries> missing;
    size_t missing_count = 0;
    for (size_t i = 0; i < indices.size(); ++i) {
        if (const auto* entry = find<Entry>(indices[i])) {
            __builtin_prefetch(entry, 0, 2);
            fetched.entries[i] = entry;
        } else {
            fetched.entries[i] = &fetched.computed[missing_count];
            missing[missing_count++] = indices[i];
        }
    }
    if (missing_count > 0) compute(std::span(missing).first(missing_count), fetched.computed.data());
}

void AutolykosTable::fill(u32 first, u32 count, void* entries) const {
    static_assert(part_entries <= max_entries);
    std::array<u32, part_entries> indices;
    std::iota(indices.begin(), indices.end(), first);
    compute(std::span(indices).first(count), static_cast<Entry*>(entries));
}

void AutolykosTable::compute(std::span<const u32> indices, Entry* entries) const {
    static constexpr auto pad = [] {
        std::array<u64, autolykos::pad_numbers> words{};
        for (u64 number = 0; number < words.size(); ++number) words[number] = __builtin_bswap64(number);
        return words;
    }();
    std::array<u64, max_entries> heads;
    for (size_t i = 0; i < indices.size(); ++i) heads[i] = __builtin_bswap64(u64{indices[i]} << 32 | table_.height);
    std::array<Hash256, max_entries> digests;
    blake2b_all({std::span(heads).first(indices.size()), 1, pad, sizeof(u64) + sizeof pad}, digests.data(), features_);
    for (size_t i = 0; i < indices.size(); ++i) {
        digests[i][0] = 0;
        for (size_t k = 0; k < 4; ++k) entries[i][k] = __builtin_bswap64(load<u64>(&digests[i][8 * k]));
    }
}

}  // namespace adit::cpu
