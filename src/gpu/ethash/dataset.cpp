#include "gpu/ethash/dataset.hpp"

#include <deque>

#include "algo/ethash/light_cache.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/ethash/sources.hpp"
#include "gpu/kernel_series.hpp"
#include "gpu/pace.hpp"

namespace adit::gpu {
namespace {

/// Short enough for a prompt stop and a usable desktop, and long enough that the tail of a launch costs little.
constexpr Seconds dataset_slice_time{0.025};

}  // namespace

Dataset::Dataset(const Card& card, const DatasetLayout& layout, CacheStore& caches, Reporter& reporter,
                 const std::stop_token& stop)
    : layout_(layout) {
    const ethash::Epoch& epoch = layout.epoch;
    const u64 needed = epoch.dataset_bytes() + epoch.cache_bytes();
    const u64 free = card.free_bytes();
    if (needed > free)
        throw OutOfMemory("epoch {} needs {}, {} is free", epoch.number, format_size(needed), format_size(free));

    const Source source = dataset_source(epoch, card.traits());
    const auto compiling = compile_soon(card, source);
    std::unique_ptr<Buffer> cache;
    try {
        for (u32 part = 0; part < layout.parts; ++part)
            parts_.push_back(card.device().allocate(layout.bytes_of_part(part)));
        cache = card.device().allocate(epoch.cache_bytes());
    } catch (const OutOfMemory& error) {
        throw OutOfMemory("epoch {} needs {}, and {}", epoch.number, format_size(needed), error.what());
    }

    const std::unique_ptr<Queue> queue = card.device().make_queue();
    queue->write(*cache, bytes_of(light_cache(caches, epoch, stop)->rows()));
    const KernelPtr kernel = await_kernel(compiling, stop);
    const Clock::time_point start = Clock::now();
    compute(*queue, *kernel, source.threads, card.traits(), *cache, reporter, stop);
    reporter.dataset_built(epoch.key(), Seconds(Clock::now() - start).count());
}

void Dataset::compute(Queue& queue, const Kernel& kernel, u32 threads, const Traits& traits, const Buffer& cache,
                      Reporter& reporter, const std::stop_token& stop) const {
    struct Slice {
        std::unique_ptr<TimedEvent> end;
        u32 items;
    };
    const u32 total = layout_.epoch.dataset_items();
    const auto part_items = static_cast<u32>(layout_.part_bytes / ethash::row_bytes);
    Pace pace(dataset_slice_time, u64{traits.compute_units} * (traits.is_gpu ? 8192 : 256));
    std::deque<Slice> slices;

    for (u32 queued = 0, built = 0; built < total;) {
        while (queued < total && slices.size() < 2) {
            const u32 part = queued / part_items;
            const u64 room = std::min(total - queued, (part + 1) * part_items - queued);
            const auto items = static_cast<u32>(std::min(divide_up(pace.size(), threads) * threads, room));
            const std::array<Argument, 5> arguments{&cache, parts_[part].get(), part * part_items, queued, items};
            const auto groups = static_cast<u32>(divide_up(items, threads));
            slices.push_back({queue.launch_timed(kernel, groups, arguments), items});
            queued += items;
        }
        await(*slices.front().end);
        pace.observe(slices.front().items, slices.front().end->duration());
        built += slices.front().items;
        slices.pop_front();
        reporter.dataset_progress(layout_.epoch.key(), static_cast<double>(built) / total);
        throw_if_stopped(stop);
    }
}

void Dataset::pass_to(std::vector<Argument>& arguments) const {
    for (size_t part = 0; part < DatasetLayout::max_parts; ++part)
        arguments.emplace_back(parts_[std::min(part, parts_.size() - 1)].get());
}

}  // namespace adit::gpu
