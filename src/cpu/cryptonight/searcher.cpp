#include "cpu/cryptonight/searcher.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::cpu {
namespace {

u64 useful_ways(const cryptonight::Variant& variant, u64 fitting) {
    // Eight hide the wait for a level 3 cache, which four small scratchpads hardly reach.
    if (fitting >= max_ways && variant.scratchpad_bytes >= 1_MiB) return max_ways;
    // A third or fourth cn/r program gains nothing.
    return std::clamp<u64>(fitting, 1, variant.base == cryptonight::Base::r ? 2 : 4);
}

}  // namespace

Shape cryptonight_shape(const cryptonight::Variant& variant, const Options& options, const Host& host) {
    // cn/gpu waits for arithmetic, not for memory.
    if (variant.base == cryptonight::Base::gpu) return {.threads = options.threads.value_or(host.threads)};

    const u64 fitting = host.cache_bytes == 0 ? host.threads : host.cache_bytes / variant.scratchpad_bytes;
    const u32 threads = options.threads.value_or(std::clamp<u64>(fitting, 1, host.threads));
    const u64 ways = options.features.aes ? useful_ways(variant, fitting / threads) : 1;
    return {.threads = threads, .batch = static_cast<u32>(ways)};
}

CryptonightSearcher::CryptonightSearcher(const Algorithm& algorithm, Purpose purpose, const Options& options,
                                         const Host& host, Reporter& reporter)
    : ThreadedSearcher(cryptonight_shape(algorithm.variant(), options, host)), purpose_(purpose), reporter_(reporter) {
    for (u32 thread = 0; thread < shape().threads; ++thread) hashers_.emplace_back(options.features);
}

void CryptonightSearcher::prepare(const Work& work, const std::stop_token& stop) {
    throw_if_stopped(stop);
    if (is_prepared_ || purpose_ == Purpose::hash) return;
    const auto [threads, ways] = shape();
    const cryptonight::Variant& variant = work.algorithm->variant();
    const u64 bytes = u64{threads} * ways * variant.scratchpad_bytes;
    if (const u64 available = os::available_memory(); bytes > available)
        throw OutOfMemory("the scratchpads of {} threads need {} of memory, and {} is free; use fewer threads", threads,
                          format_size(bytes), format_size(available));
    for (CryptonightHasher& hasher : hashers_) hasher.reserve(variant, ways);
    is_prepared_ = true;
    reporter_.note(fmt::format("{} thread{} with {} hash{} in step, on {} of scratchpads", threads,
                               threads == 1 ? "" : "s", ways, ways == 1 ? "" : "es", format_size(bytes)));
}

void CryptonightSearcher::hash_batch(u32 thread, Batch batch, const std::stop_token& stop) {
    hashers_[thread].hash(batch, stop);
}

FamilyCode cryptonight_code() {
    return {.step = [](const Algorithm& algorithm) -> size_t {
                // Every core may be verifying, so each keeps to its share of the cache.
                static const Host host = Host::detect();
                static const Options every_core{.threads = host.threads};
                return cryptonight_shape(algorithm.variant(), every_core, host).batch;
            },
            .make_hasher = [](CacheStore&, const Features& features) -> std::unique_ptr<BatchHasher> {
                return std::make_unique<CryptonightHasher>(features);
            },
            .make_searcher = [](const SearcherParts& parts) -> std::unique_ptr<Searcher> {
                return std::make_unique<CryptonightSearcher>(parts.algorithm, parts.purpose, parts.options, parts.host,
                                                             parts.reporter);
            }};
}

}  // namespace adit::cpu
