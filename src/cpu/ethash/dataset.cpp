#include "cpu/ethash/dataset.hpp"

#include <algorithm>
#include <numeric>

#include "cpu/keccak_batch.hpp"
#include "cpu/simd.hpp"

namespace adit::cpu {
namespace {

using ethash::fnv;
using ethash::Item;

void hash_items(std::span<Item> items, const Features& features) {
    std::array<keccak::State, Dataset::max_items> states;
    for (size_t i = 0; i < items.size(); ++i) states[i] = padded_state(bytes_of(items[i]), keccak512_rate);
    permute_all(std::span(states).first(items.size()), features);
    for (size_t i = 0; i < items.size(); ++i) items[i] = load<Item>(bytes_of(states[i]).data());
}

/// Each parent is a cache miss that depends on the one before. So the items take turns, and each asks for its next
/// parent as soon as the one word that picks it is known.
template <size_t Width>
void mix_parents(std::span<const Item> rows, u32 parents, std::span<const u32> indices, Item* items) {
    using Words = Vector<u32, Width>;
    const Modulus row_count(static_cast<u32>(rows.size()));
    std::array<const Item*, Dataset::max_items> next;
    for (size_t i = 0; i < indices.size(); ++i) next[i] = &rows[row_count.of(fnv(indices[i], items[i][0]))];
    for (u32 j = 1; j <= parents; ++j) {
        for (size_t i = 0; i < indices.size(); ++i) {
            const Item& parent = *next[i];
            Item& mix = items[i];
            next[i] = &rows[row_count.of(fnv(indices[i] ^ j, fnv(mix[j % 16], parent[j % 16])))];
            __builtin_prefetch(next[i], 0, 2);
#pragma GCC unroll 4
            for (size_t k = 0; k < mix.size(); k += Width / 4)
                store_vector(&mix[k],
                             (load_vector<Words>(&mix[k]) * ethash::fnv_prime) ^ load_vector<Words>(&parent[k]));
        }
    }
}

/// The same for the two, four or six items of a lone hash, where nothing hides the time from a parent's arrival to the
/// request for the next. The items stay in registers and are multiplied beforehand, so one XOR picks the next parent.
template <size_t Width, size_t Count>
void mix_parents_of_few(std::span<const Item> rows, u32 parents, std::span<const u32> indices, Item* items) {
    using Words = Vector<u32, Width>;
    constexpr size_t lanes = Width / 4;
    const Modulus row_count(static_cast<u32>(rows.size()));
    std::array<std::array<Words, 16 / lanes>, Count> mixes;
    std::array<const Item*, Count> next;
    std::memcpy(&mixes, items, sizeof mixes);
    for (size_t i = 0; i < Count; ++i) next[i] = &rows[row_count.of(fnv(indices[i], items[i][0]))];
    for (u32 first = 1; first <= parents; first += 16) {
#pragma GCC unroll 16
        for (u32 step = 0; step < 16; ++step) {
            const u32 word = (step + 1) % 16;
#pragma GCC unroll 6
            for (size_t i = 0; i < Count; ++i) {
                const Item& parent = *next[i];
#pragma GCC unroll 4
                for (Words& part : mixes[i]) part *= ethash::fnv_prime;
                const u32 known = fnv(indices[i] ^ (first + step), mixes[i][word / lanes][word % lanes]);
                next[i] = &rows[row_count.of(known ^ parent[word])];
#pragma GCC unroll 4
                for (size_t k = 0; k < 16 / lanes; ++k) mixes[i][k] ^= load_vector<Words>(&parent[k * lanes]);
            }
        }
    }
    std::memcpy(items, &mixes, sizeof mixes);
}

}  // namespace

void Dataset::fetch(std::span<const u32> runs, u32 length, Fetched& fetched) const {
    std::array<u32, max_items> missing;
    size_t missing_count = 0;
    for (size_t i = 0; i < runs.size(); ++i) {
        const u32 first = runs[i] * length;
        if (const auto* items = find<Item>(first)) {
            for (u32 k = 0; k < length; ++k) __builtin_prefetch(items + k, 0, 2);
            fetched.words[i] = items->data();
        } else {
            fetched.words[i] = fetched.computed[missing_count].data();
            for (u32 k = 0; k < length; ++k) missing[missing_count++] = first + k;
        }
    }
    if (missing_count > 0) compute(std::span(missing).first(missing_count), fetched.computed.data());
}

void Dataset::compute_range(u32 first, std::span<Item> items) const {
    std::array<u32, max_items> indices;
    for (u32 done = 0; done < items.size(); done += max_items) {
        std::iota(indices.begin(), indices.end(), first + done);
        compute(std::span(indices).first(std::min(max_items, items.size() - done)), &items[done]);
    }
}

void Dataset::compute(std::span<const u32> indices, Item* items) const {
    const std::span<const Item> rows = cache_->rows();
    for (size_t i = 0; i < indices.size(); ++i) {
        items[i] = rows[indices[i] % rows.size()];
        items[i][0] ^= indices[i];
    }
    hash_items({items, indices.size()}, features_);
    const u32 parents = epoch_.parents;
    run_vectorised(features_, [&](auto width) {
        if (indices.size() == 2 && parents % 16 == 0)
            mix_parents_of_few<width, 2>(rows, parents, indices, items);
        else if (indices.size() == 4 && parents % 16 == 0)
            mix_parents_of_few<width, 4>(rows, parents, indices, items);
        else if (indices.size() == 6 && parents % 16 == 0)
            mix_parents_of_few<width, 6>(rows, parents, indices, items);
        else
            mix_parents<width>(rows, parents, indices, items);
    });
    hash_items({items, indices.size()}, features_);
}

}  // namespace adit::cpu
