#include "cpu/ethash/hasher.hpp"

#include "algo/ethash/hashimoto.hpp"
#include "core/error.hpp"
#include "cpu/keccak_batch.hpp"
#include "cpu/simd.hpp"

namespace adit::cpu {
namespace {

using Page = std::array<u32, 32>;

template <size_t Width>
void mix_page(Page& mix, const u32* page) {
    using Words = Vector<u32, Width>;
#pragma GCC unroll 8
    for (size_t k = 0; k < mix.size(); k += Width / 4)
        store_vector(&mix[k], (load_vector<Words>(&mix[k]) * ethash::fnv_prime) ^ load_vector<Words>(page + k));
}

}  // namespace

void EthashHasher::hash(const Dataset& dataset, Batch batch, const std::stop_token& stop) {
    const size_t count = batch.size();
    std::array<keccak::State, ethash_batch> states;
    for (size_t i = 0; i < count; ++i)
        states[i] = padded_state(ethash::opening_message(batch[i].work->header(), batch[i].nonce), keccak512_rate);
    permute_all(std::span(states).first(count), dataset.features());

    std::array<ethash::Item, ethash_batch> starts;
    alignas(64) std::array<Page, ethash_batch> mixes;
    for (size_t i = 0; i < count; ++i) {
        starts[i] = load<ethash::Item>(bytes_of(states[i]).data());
        mixes[i] = std::bit_cast<Page>(std::array{starts[i], starts[i]});
    }

    const Modulus page_count(dataset.epoch().dataset_pages);
    std::array<u32, ethash_batch> pages;
    Dataset::Fetched fetched;
    for (u32 access = 0; access < ethash::accesses; ++access) {
        throw_if_stopped(stop);
        for (size_t i = 0; i < count; ++i)
            pages[i] = page_count.of(ethash::fnv(access ^ starts[i][0], mixes[i][access % 32]));
        dataset.fetch(std::span(pages).first(count), 2, fetched);
        run_vectorised(dataset.features(), [&](auto width) {
            for (size_t i = 0; i < count; ++i) mix_page<width>(mixes[i], fetched.words[i]);
        });
    }

    for (size_t i = 0; i < count; ++i) {
        batch[i].digest.mix = ethash::fold(mixes[i]);
        states[i] = padded_state(ethash::closing_message(starts[i], batch[i].digest.mix), keccak256_rate);
    }
    permute_all(std::span(states).first(count), dataset.features());
    for (size_t i = 0; i < count; ++i) batch[i].digest.hash = load<Hash256>(bytes_of(states[i]).data());
}

}  // namespace adit::cpu
