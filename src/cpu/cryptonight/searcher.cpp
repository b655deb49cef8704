#include "cpu/cryptonight/searcher.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::cpu {
namespace {

/// How many scratchpads the host's caches hold. One a thread, where their size is unknown.
u64 cached_scratchpads(const cryptonight::Variant& variant, const Host& host) {
    return host.cache_bytes == 0 ? host.threads : host.cache_bytes / variant.scratchpad_bytes;
}

bool waits_for_memory(const cryptonight::Variant& variant, const Features& features) {
    return features.aes && variant.base != cryptonight::Base::gpu;
}

/// Given hashes come now and then, so there is nothing to time. Every core may have some, and keeps to its share of the
/// cache.
size_t verifying_step(const Algorithm& algorithm) {
    static const Host host = Host::detect();
    static const Features features = Features::detect();
    if (!waits_for_memory(algorithm.variant(), features)) return 1;
    return std::clamp<u64>(cached_scratchpads(algorithm.variant(), host) / host.threads, 1, 4);
}

}  // namespace

Shape cryptonight_shape(const cryptonight::Variant& variant, const Options& options, const Host& host) {
    const u64 useful = variant.base == cryptonight::Base::gpu ? host.threads : cached_scratchpads(variant, host);
    return {.threads = options.threads.value_or(std::clamp<u64>(useful, 1, host.threads)),
            .batch = waits_for_memory(variant, options.features) ? u32{max_ways} : 1};
}

CryptonightSearcher::CryptonightSearcher(const Algorithm& algorithm, Purpose purpose, const Options& options,
                                         const Host& host, Reporter& reporter)
    : ThreadedSearcher(cryptonight_shape(algorithm.variant(), options, host)), purpose_(purpose), reporter_(reporter) {
    for (u32 thread = 0; thread < shape().threads; ++thread) hashers_.emplace_back(options.features);
}

void CryptonightSearcher::prepare(const Work& work, const std::stop_token& stop) {
    throw_if_stopped(stop);
    if (interleave_) return;
    const u32 threads = shape().threads;
    const u64 bytes = u64{threads} * work.algorithm->variant().scratchpad_bytes;
    const u64 available = os::available_memory();
    if (purpose_ == Purpose::search && bytes > available)
        throw OutOfMemory("the scratchpads of {} threads need {} of memory, and {} is free; use fewer threads", threads,
                          format_size(bytes), format_size(available));
    // Further hashes in step take at most a quarter of what is free.
    interleave_.emplace(threads, static_cast<u32>(std::min<u64>(shape().batch, available / 4 / bytes)));
    if (is_timed()) reporter_.tuning(true);
}

u32 CryptonightSearcher::batch_size() {
    const std::scoped_lock lock(mutex_);
    return interleave_->ways();
}

void CryptonightSearcher::hash_batch(u32 thread, Batch batch, const std::stop_token& stop) {
    const Clock::time_point start = Clock::now();
    hashers_[thread].hash(batch, stop);
    const std::chrono::duration<double> time = Clock::now() - start;

    const std::scoped_lock lock(mutex_);
    const std::optional<u32> before = interleave_->winner();
    interleave_->record(static_cast<u32>(batch.size()), time.count());
    const std::optional<u32> ways = interleave_->winner();
    if (ways == before || !is_timed()) return;
    reporter_.tuning(false);
    reporter_.note(fmt::format("{} with {} hash{} in step, which is the quickest here now",
                               counted(shape().threads, "thread"), *ways, ways == 1 ? "" : "es"));
}

FamilyCode cryptonight_code() {
    return {.step = verifying_step,
            .make_hasher = [](CacheStore&, const Features& features) -> std::unique_ptr<BatchHasher> {
                return std::make_unique<CryptonightHasher>(features);
            },
            .make_searcher = [](const SearcherParts& parts) -> std::unique_ptr<Searcher> {
                return std::make_unique<CryptonightSearcher>(parts.algorithm, parts.purpose, parts.options, parts.host,
                                                             parts.reporter);
            }};
}

}  // namespace adit::cpu
