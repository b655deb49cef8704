#include "gpu/ethash/dataset.hpp"

#include <deque>

#include "algo/ethash/light_cache.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/ethash/sources.hpp"
#include "gpu/kernel_series.hpp"
#include "gpu/pace.hpp"

namespace adit::gpu {

/// The kernel of kernels/ethash/dataset.cl, with its light cache.
struct ItemBuilder {
    Queue& queue;
    const Kernel& kernel;
    u32 threads;
    const Buffer& cache;

    std::unique_ptr<TimedEvent> launch(const Buffer& part, u32 part_first, u32 first, u32 items) const {
        const std::array<Argument, 5> arguments{&cache, &part, part_first, first, items};
        return queue.launch_timed(kernel, static_cast<u32>(divide_up(items, threads)), arguments);
    }
};

namespace {

/// Short enough for a prompt stop and a usable desktop, and long enough that the tail of a launch costs little.
constexpr Seconds dataset_slice_time{0.025};

std::unique_ptr<Buffer> allocate_if_room(const Card& card, u64 bytes) try {
    return card.device().allocate(bytes);
} catch (const OutOfMemory&) {
    return nullptr;
}

/// Takes the items whose place the light cache holds to the host, through a small buffer.
class Detour {
public:
    Detour(Device& device, const DatasetLayout& layout)
        : items_(layout.epoch.cache_rows),
          buffer_(device.allocate(piece_bytes())),
          staging_(device.allocate_staging(piece_bytes())) {
        if (layout.epoch.cache_bytes() > layout.bytes_of_part(0)) throw OutOfMemory("its light cache finds no room");
    }

    Bytes build_items(const ItemBuilder& builder, const std::stop_token& stop) {
        Bytes bytes;
        bytes.reserve(u64{items_} * ethash::row_bytes);
        for (u32 first = 0; first < items_; first += piece_items) {
            throw_if_stopped(stop);
            const u32 items = std::min(piece_items, items_ - first);
            builder.launch(*buffer_, first, first, items);
            builder.queue.read(*buffer_, u64{items} * ethash::row_bytes, *staging_);
            drain(builder.queue);
            std::ranges::copy(staging_->bytes().first(u64{items} * ethash::row_bytes), std::back_inserter(bytes));
        }
        return bytes;
    }

private:
    static constexpr u32 piece_items = 1_MiB / ethash::row_bytes;

    u64 piece_bytes() const { return u64{std::min(piece_items, items_)} * ethash::row_bytes; }

    u32 items_;
    std::unique_ptr<Buffer> buffer_;
    std::unique_ptr<Staging> staging_;
};

}  // namespace

Dataset::Dataset(const Card& card, const DatasetLayout& layout, CacheStore& caches, Reporter& reporter,
                 const std::stop_token& stop)
    : layout_(layout) {
    const ethash::Epoch& epoch = layout.epoch;
    const u64 free = card.free_bytes();
    const auto refusal = [&](std::string_view more) {
        return OutOfMemory("epoch {} needs {}, {} is free{}", epoch.number, format_size(epoch.dataset_bytes()),
                           format_size(free), more);
    };
    if (epoch.dataset_bytes() > card.most_bytes()) throw refusal("");

    const Source source = dataset_source(epoch, card.traits());
    const auto compiling = compile_soon(card, source);
    std::unique_ptr<Buffer> cache;
    std::optional<Detour> detour;
    try {
        for (u32 part = 0; part < layout.parts; ++part)
            parts_.push_back(card.device().allocate(layout.bytes_of_part(part)));
        if (epoch.dataset_bytes() + epoch.cache_bytes() <= free) cache = allocate_if_room(card, epoch.cache_bytes());
        if (!cache) detour.emplace(card.device(), layout);
    } catch (const OutOfMemory& error) {
        throw refusal(fmt::format(", and {}", error.what()));
    }

    // Without room of its own, the light cache lies at the start of the dataset until the rest is built.
    Buffer& cache_place = cache ? *cache : *parts_.front();
    const std::unique_ptr<Queue> queue = card.device().make_queue();
    queue->write(cache_place, bytes_of(light_cache(caches, epoch, stop)->rows()));
    const KernelPtr kernel = await_kernel(compiling, stop);
    const ItemBuilder builder{*queue, *kernel, source.threads, cache_place};
    const Clock::time_point start = Clock::now();
    const Bytes first_items = detour ? detour->build_items(builder, stop) : Bytes();
    compute(builder, detour ? epoch.cache_rows : 0, card, reporter, stop);
    if (detour) queue->write(cache_place, first_items);
    reporter.dataset_built(epoch.key(), Seconds(Clock::now() - start).count());
}

void Dataset::compute(const ItemBuilder& builder, u32 first, const Card& card, Reporter& reporter,
                      const std::stop_token& stop) const {
    struct Slice {
        std::unique_ptr<TimedEvent> end;
        u32 items;
    };
    const u32 total = layout_.epoch.dataset_items();
    const auto part_items = static_cast<u32>(layout_.part_bytes / ethash::row_bytes);
    const bool is_smooth = card.options().is_smooth;
    Pace pace(is_smooth ? smooth_launch_time : dataset_slice_time,
              u64{card.traits().compute_units} * (card.traits().is_gpu ? 1024 : 256));
    std::deque<Slice> slices;

    for (u32 queued = first, built = first; built < total;) {
        while (queued < total && slices.size() < (is_smooth ? 1 : 2)) {
            const u32 part = queued / part_items;
            const u64 room = std::min(total - queued, (part + 1) * part_items - queued);
            const auto items =
                static_cast<u32>(std::min(divide_up(pace.size(), builder.threads) * builder.threads, room));
            slices.push_back({builder.launch(*parts_[part], part * part_items, queued, items), items});
            queued += items;
        }
        await(*slices.front().end);
        pace.observe(slices.front().items, slices.front().end->duration());
        built += slices.front().items;
        slices.pop_front();
        reporter.dataset_progress(layout_.epoch.key(), static_cast<double>(built) / total);
        throw_if_stopped(stop);
        rest(card.options());
    }
}

void Dataset::pass_to(std::vector<Argument>& arguments) const {
    for (size_t part = 0; part < DatasetLayout::max_parts; ++part)
        arguments.emplace_back(parts_[std::min(part, parts_.size() - 1)].get());
}

}  // namespace adit::gpu
