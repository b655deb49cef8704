#include "cpu/fishhash/hasher.hpp"

#include "algo/fishhash/reference.hpp"
#include "core/error.hpp"
#include "cpu/simd.hpp"

namespace adit::cpu {
namespace {

template <size_t Width>
void mix_three_pages(fishhash::Mix& mix, const u32* const* pages) {
    using Words = Vector<u32, Width>;
    using Pairs = Vector<u64, Width>;
#pragma GCC unroll 8
    for (size_t k = 0; k < mix.size(); k += Width / 4) {
        const auto m = load_vector<Words>(&mix[k]);
        const auto b = reinterpret_cast<Pairs>((m * ethash::fnv_prime) ^ load_vector<Words>(pages[1] + k));
        const auto c = reinterpret_cast<Pairs>(m ^ load_vector<Words>(pages[2] + k));
        store_vector(&mix[k], load_vector<Pairs>(pages[0] + k) * b + c);
    }
}

}  // namespace

void FishhashHasher::hash(const Dataset& dataset, Batch batch, const std::stop_token& stop) {
    using fishhash::pages_per_round;
    static_assert(batch_size * pages_per_round * 2 <= Dataset::max_items);
    const fishhash::Parameters& parameters = batch.front().work->algorithm->fishhash();
    const size_t count = batch.size();

    std::array<ethash::Item, batch_size> starts;
    alignas(64) std::array<fishhash::Mix, batch_size> mixes;
    for (size_t i = 0; i < count; ++i) {
        starts[i] = fishhash::start_of(parameters, batch[i].work->blob_with(batch[i].nonce));
        mixes[i] = std::bit_cast<fishhash::Mix>(std::array{starts[i], starts[i]});
    }

    const Modulus page_count(dataset.epoch().dataset_pages);
    std::array<u32, batch_size * pages_per_round> pages;
    Dataset::Fetched fetched;
    for (u32 round = 0; round < fishhash::rounds; ++round) {
        throw_if_stopped(stop);
        size_t picked = 0;
        for (size_t i = 0; i < count; ++i)
            for (const u32 pick : fishhash::picks(parameters, mixes[i], round)) pages[picked++] = page_count.of(pick);
        dataset.fetch(std::span(pages).first(picked), 2, fetched);
        run_vectorised(dataset.features(), [&](auto width) {
            for (size_t i = 0; i < count; ++i) mix_three_pages<width>(mixes[i], &fetched.words[pages_per_round * i]);
        });
    }
    for (size_t i = 0; i < count; ++i) batch[i].digest = {.hash = fishhash::close(parameters, starts[i], mixes[i])};
}

}  // namespace adit::cpu
