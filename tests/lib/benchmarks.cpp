// The library's speed on one thread, through its public interface. "items_per_second" is shares.
#include <cstring>

#include <benchmark/benchmark.h>

#include "adit/adit.hpp"

namespace {

constexpr std::uint64_t ethash_epoch_blocks = 30'000;
constexpr std::uint64_t kawpow_epoch_blocks = 7'500;

/// The arguments are the height and the shares in a call.
void verify(benchmark::State& state, const char* algorithm, std::size_t input_bytes) {
    static const libadit::Verifier verifier({.threads = 1});
    const std::uint64_t height = state.range(0);
    std::vector inputs(state.range(1), std::vector<std::uint8_t>(input_bytes, 7));
    std::vector<libadit::Share> shares;
    shares.reserve(inputs.size());
    for (const auto& input : inputs)
        shares.push_back({.work = {algorithm, libadit::bytes(input), 0, height}, .difficulty = 1});
    verifier.prepare(algorithm, height);
    static std::uint64_t serial = 0;
    for ([[maybe_unused]] const auto round : state) {
        // New inputs read rows that the processor's cache has not kept.
        for (auto& input : inputs) std::memcpy(input.data(), &++serial, sizeof serial);
        if (!verifier.verify_batch(shares).front().valid) state.SkipWithError("a share was refused");
    }
    state.SetItemsProcessed(state.iterations() * state.range(1));
}

void light_cache(benchmark::State& state) {
    for ([[maybe_unused]] const auto round : state)
        libadit::Verifier().prepare("ethash", state.range(0) * ethash_epoch_blocks);
}

template <std::int64_t... Heights>
void at_heights(benchmark::internal::Benchmark* cases) {
    cases->ArgNames({"height", "batch"})->ArgsProduct({{Heights...}, {1, 64}})->Unit(benchmark::kMillisecond);
}

void on_blobs(benchmark::internal::Benchmark* cases) {
    cases->ArgNames({"height", "batch"})->ArgsProduct({{1'806'260}, {1, 8}})->Unit(benchmark::kMillisecond);
}

#ifdef __clang__
#pragma clang diagnostic ignored "-Wc2y-extensions"  // The macros use __COUNTER__.
#endif

BENCHMARK(light_cache)->ArgName("epoch")->Arg(0)->Arg(500)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(verify, ethash, "ethash", 32)->Apply(at_heights<0, 500 * ethash_epoch_blocks>);
BENCHMARK_CAPTURE(verify, kawpow, "kawpow", 32)->Apply(at_heights<0, 500 * kawpow_epoch_blocks>);
BENCHMARK_CAPTURE(verify, firopow, "firopow", 32)->Apply(at_heights<1'439'000>);
BENCHMARK_CAPTURE(verify, evrprogpow, "evrprogpow", 32)->Apply(at_heights<2'178'000>);
BENCHMARK_CAPTURE(verify, meowpow, "meowpow", 32)->Apply(at_heights<2'244'000>);
BENCHMARK_CAPTURE(verify, progpowz, "progpowz", 32)->Apply(at_heights<4'017'000>);
BENCHMARK_CAPTURE(verify, meraki, "meraki", 32)->Apply(at_heights<1'271'000>);
BENCHMARK_CAPTURE(verify, fishhash, "fishhash", 180)->Apply(at_heights<0>);
BENCHMARK_CAPTURE(verify, karlsenhashv2, "karlsenhashv2", 80)->Apply(at_heights<0>);
BENCHMARK_CAPTURE(verify, autolykos2, "autolykos2", 32)->Apply(at_heights<1'950'000>)->Args({1'950'000, 1024});
BENCHMARK_CAPTURE(verify, octopus, "octopus", 32)->Apply(at_heights<164'000'000>);
BENCHMARK_CAPTURE(verify, cn_1, "cn/1", 76)->Apply(on_blobs);
BENCHMARK_CAPTURE(verify, cn_2, "cn/2", 76)->Apply(on_blobs);
BENCHMARK_CAPTURE(verify, cn_r, "cn/r", 76)->Apply(on_blobs);
BENCHMARK_CAPTURE(verify, cn_lite_1, "cn-lite/1", 76)->Apply(on_blobs);
BENCHMARK_CAPTURE(verify, cn_heavy_0, "cn-heavy/0", 76)->Apply(on_blobs);
BENCHMARK_CAPTURE(verify, cn_pico, "cn-pico", 76)->Apply(on_blobs);

}  // namespace
