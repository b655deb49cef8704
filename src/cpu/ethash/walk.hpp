#pragma once

#include "algo/ethash/hashimoto.hpp"
#include "core/error.hpp"
#include "cpu/batch.hpp"
#include "cpu/ethash/dataset.hpp"
#include "cpu/keccak_batch.hpp"
#include "cpu/simd.hpp"

namespace adit::cpu {

/// Ethash's hash of a batch, with what Octopus changes in it left open: a page has `PageItems` items, `nonce_of(i)`
/// opens slot i, `salt_of(i, access)` joins in picking its pages, and `fold` shortens a mix.
template <u32 PageItems, class NonceOf, class SaltOf, class Fold>
void walk_in_step(const Dataset& dataset, Batch batch, u32 accesses, const NonceOf& nonce_of, const SaltOf& salt_of,
                  const Fold& fold, const std::stop_token& stop) {
    constexpr size_t most = Dataset::max_items / PageItems;
    using Mix = std::array<u32, 16 * PageItems>;
    const size_t count = batch.size();
    std::array<keccak::State, most> states;
    for (size_t i = 0; i < count; ++i)
        states[i] = padded_state(ethash::opening_message(batch[i].work->header(), nonce_of(i)), keccak512_rate);
    permute_all(std::span(states).first(count), dataset.features());

    std::array<ethash::Item, most> starts;
    alignas(64) std::array<Mix, most> mixes;
    for (size_t i = 0; i < count; ++i) {
        starts[i] = load<ethash::Item>(bytes_of(states[i]).data());
        for (size_t part = 0; part < PageItems; ++part) store_vector(&mixes[i][16 * part], starts[i]);
    }

    const Modulus page_count(dataset.epoch().dataset_items() / PageItems);
    std::array<u32, most> pages;
    Dataset::Fetched fetched;
    for (u32 access = 0; access < accesses; ++access) {
        throw_if_stopped(stop);
        for (size_t i = 0; i < count; ++i)
            pages[i] = page_count.of(ethash::fnv(access ^ starts[i][0] ^ salt_of(i, access), mixes[i][access % 32]));
        dataset.fetch(std::span(pages).first(count), PageItems, fetched);
        run_vectorised(dataset.features(), [&](auto width) {
            using Words = Vector<u32, width>;
            for (size_t i = 0; i < count; ++i)
#pragma GCC unroll 16
                for (size_t k = 0; k < 16 * PageItems; k += sizeof(Words) / 4)
                    store_vector(&mixes[i][k], (load_vector<Words>(&mixes[i][k]) * ethash::fnv_prime) ^
                                                   load_vector<Words>(fetched.words[i] + k));
        });
    }

    for (size_t i = 0; i < count; ++i) {
        const Hash256 folded = fold(mixes[i]);
        batch[i].digest.mix = batch[i].work->algorithm->has_mix() ? folded : Hash256();
        states[i] = padded_state(ethash::closing_message(starts[i], folded), keccak256_rate);
    }
    permute_all(std::span(states).first(count), dataset.features());
    for (size_t i = 0; i < count; ++i) batch[i].digest.hash = load<Hash256>(bytes_of(states[i]).data());
}

}  // namespace adit::cpu
