// The library's speed on one thread, through its public interface. "items_per_second" is shares.
#include <benchmark/benchmark.h>

#include "adit/adit.hpp"

namespace {

constexpr std::uint64_t ethash_epoch_blocks = 30'000;
constexpr std::uint64_t kawpow_epoch_blocks = 7'500;

/// The arguments are the epoch and the shares in a call.
void verify(benchmark::State& state, const char* algorithm, std::uint64_t epoch_blocks) {
    static const libadit::Verifier verifier({.threads = 1});
    const bool has_table = epoch_blocks != 0;
    const std::uint64_t height = has_table ? state.range(0) * epoch_blocks : 1'806'260;
    const std::vector<std::uint8_t> input(has_table ? 32 : 76, 7);
    std::vector<libadit::Share> shares(state.range(1),
                                       {.work = {algorithm, libadit::bytes(input), 0, height}, .difficulty = 1});
    verifier.prepare(algorithm, height);
    std::uint64_t nonce = 0;
    for ([[maybe_unused]] const auto round : state) {
        // New nonces read rows that the processor's cache has not kept.
        for (libadit::Share& share : shares) share.work.nonce = has_table ? ++nonce : 0;
        if (!verifier.verify_batch(shares).front().valid) state.SkipWithError("a share was refused");
    }
    state.SetItemsProcessed(state.iterations() * state.range(1));
}

void light_cache(benchmark::State& state) {
    for ([[maybe_unused]] const auto round : state)
        libadit::Verifier().prepare("ethash", state.range(0) * ethash_epoch_blocks);
}

void on_epochs(benchmark::internal::Benchmark* cases) {
    cases->ArgNames({"epoch", "batch"})->ArgsProduct({{0, 500}, {1, 64}})->Unit(benchmark::kMillisecond);
}

void on_blobs(benchmark::internal::Benchmark* cases) {
    cases->ArgNames({"", "batch"})->ArgsProduct({{0}, {1, 8}})->Unit(benchmark::kMillisecond);
}

BENCHMARK(light_cache)->ArgName("epoch")->Arg(0)->Arg(500)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(verify, ethash, "ethash", ethash_epoch_blocks)->Apply(on_epochs);
BENCHMARK_CAPTURE(verify, kawpow, "kawpow", kawpow_epoch_blocks)->Apply(on_epochs);
BENCHMARK_CAPTURE(verify, cn_1, "cn/1", 0)->Apply(on_blobs);
BENCHMARK_CAPTURE(verify, cn_2, "cn/2", 0)->Apply(on_blobs);
BENCHMARK_CAPTURE(verify, cn_r, "cn/r", 0)->Apply(on_blobs);
BENCHMARK_CAPTURE(verify, cn_lite_1, "cn-lite/1", 0)->Apply(on_blobs);
BENCHMARK_CAPTURE(verify, cn_heavy_0, "cn-heavy/0", 0)->Apply(on_blobs);
BENCHMARK_CAPTURE(verify, cn_pico, "cn-pico", 0)->Apply(on_blobs);

}  // namespace
