#include "gpu/dataset/builder.hpp"

#include <deque>

#include "gpu/pace.hpp"

namespace adit::gpu {
namespace {

/// Short enough for a prompt stop and a usable desktop, and long enough that the tail of a launch costs little.
constexpr Seconds dataset_slice_time{0.025};

/// A build beside the search has so many threads, which take under a minute for Autolykos's table. More of them on one
/// compute unit would take from the search what they give to the build.
constexpr u64 trickle_threads = 16'384;
constexpr u64 most_trickle_threads_in_unit = 256;

constexpr u64 small_seed_bytes = 16;

std::unique_ptr<Buffer> allocate_if_room(const Card& card, u64 bytes) try {
    return card.device().allocate(bytes);
} catch (const OutOfMemory&) {
    return nullptr;
}

}  // namespace

/// A recipe's kernel with its seed.
struct DatasetBuilder::ItemKernel {
    Queue& queue;
    const Kernel& kernel;
    u32 threads;
    const Buffer& seed;

    std::unique_ptr<TimedEvent> launch(const Buffer& part, u32 part_first, u32 first, u32 items,
                                       u64 most_threads = ~u64{0}) const {
        const std::array<Argument, 5> arguments{&seed, &part, part_first, first, items};
        const u64 groups = divide_up(std::min<u64>(items, most_threads), threads);
        return queue.launch_timed(kernel, static_cast<u32>(groups), arguments);
    }
};

/// Takes the items whose place the light cache holds to the host, through a small buffer.
class DatasetBuilder::Detour {
public:
    Detour(Device& device, const DatasetLayout& layout)
        : bytes_(layout.table.cache_bytes),
          buffer_(device.allocate(piece_bytes())),
          staging_(device.allocate_staging(piece_bytes())) {
        if (bytes_ > layout.bytes_of_part(0)) throw OutOfMemory("its light cache finds no room");
    }

    Bytes build_items(const ItemKernel& items, u32 item_bytes, const std::stop_token& stop) {
        Bytes built;
        built.reserve(bytes_);
        while (built.size() < bytes_) {
            throw_if_stopped(stop);
            const u64 bytes = std::min<u64>(piece_bytes(), bytes_ - built.size());
            const auto first = static_cast<u32>(built.size() / item_bytes);
            items.launch(*buffer_, first, first, static_cast<u32>(bytes / item_bytes));
            items.queue.read(*buffer_, bytes, *staging_);
            drain(items.queue);
            std::ranges::copy(staging_->bytes().first(bytes), std::back_inserter(built));
        }
        return built;
    }

private:
    u64 piece_bytes() const { return std::min(bytes_, 1_MiB); }

    u64 bytes_;
    std::unique_ptr<Buffer> buffer_;
    std::unique_ptr<Staging> staging_;
};

void DatasetBuilder::build(const Dataset& dataset, Reporter& reporter, const std::stop_token& stop,
                           const std::stop_token& awaited) {
    const TableKey& table = dataset.layout().table;
    const Source source = recipe_.source(table, card_.traits());
    const auto compiling = source.text == kept_text_ ? kept_kernel_ : compile_soon(card_, source);
    std::unique_ptr<Buffer> seed;
    std::optional<Detour> detour;
    try {
        if (table.cache_bytes == 0)
            seed = card_.device().allocate(small_seed_bytes);
        else if (table.bytes + table.cache_bytes <= dataset.earlier_free_bytes())
            seed = allocate_if_room(card_, table.cache_bytes);
        if (!seed) detour.emplace(card_.device(), dataset.layout());
    } catch (const OutOfMemory& error) {
        throw dataset.refusal(error.what());
    }

    // Without room of its own, the light cache lies at the start of the dataset until the rest is built.
    Buffer& seed_place = seed ? *seed : dataset.part(0);
    const std::unique_ptr<Queue> queue = card_.device().make_queue();
    recipe_.seed(table, caches_, stop, [&](ByteView bytes) { queue->write(seed_place, bytes); });
    const ItemKernel items{*queue, *await_kernel(compiling, stop), source.threads, seed_place};
    kept_text_ = source.text;
    kept_kernel_ = compiling;

    const Clock::time_point start = Clock::now();
    const Bytes first_items = detour ? detour->build_items(items, recipe_.item_bytes, stop) : Bytes();
    compute(dataset, items, static_cast<u32>(first_items.size() / recipe_.item_bytes), reporter, stop, awaited);
    if (detour) queue->write(seed_place, first_items);
    reporter.dataset_built(table, Seconds(Clock::now() - start).count());
    // A trickle would leave a desktop no moment with the card idle.
    if (!may_trickle_)
        may_trickle_ = recipe_.is_arithmetic && card_.traits().is_gpu && !card_.options().is_smooth &&
                       runs_queues_at_once(dataset, items);
}

void DatasetBuilder::compute(const Dataset& dataset, const ItemKernel& items, u32 first, Reporter& reporter,
                             const std::stop_token& stop, const std::stop_token& awaited) const {
    struct Slice {
        std::unique_ptr<TimedEvent> end;
        u32 items;
        Pace* pace;
    };
    const DatasetLayout& layout = dataset.layout();
    const Traits& traits = card_.traits();
    const auto total = static_cast<u32>(layout.held_bytes / recipe_.item_bytes);
    const u64 part_items = layout.part_bytes / recipe_.item_bytes;
    const u64 few_threads = std::min(trickle_threads, traits.compute_units * most_trickle_threads_in_unit);
    const bool is_smooth = card_.options().is_smooth;
    const Seconds slice_time = is_smooth ? smooth_launch_time : dataset_slice_time;
    Pace at_once(slice_time, u64{traits.compute_units} * (traits.is_gpu ? 1024 : 256));
    Pace trickle(slice_time, few_threads);
    std::deque<Slice> slices;

    for (u32 queued = first, built = first; built < total;) {
        while (queued < total && slices.size() < (is_smooth ? 1 : 2)) {
            const bool trickles = may_trickle_ == true && awaited.stop_possible() && !awaited.stop_requested();
            Pace& pace = trickles ? trickle : at_once;
            const u64 unit = trickles ? divide_up(few_threads, items.threads) * items.threads : items.threads;
            const auto part = static_cast<u32>(queued / part_items);
            const u64 room = std::min<u64>(total - queued, (part + 1) * part_items - queued);
            const auto count = static_cast<u32>(std::min(divide_up(pace.size(), unit) * unit, room));
            const auto part_first = static_cast<u32>(part * part_items);
            slices.push_back(
                {items.launch(dataset.part(part), part_first, queued, count, trickles ? unit : count), count, &pace});
            queued += count;
        }
        const Slice& slice = slices.front();
        await(*slice.end);
        slice.pace->observe(slice.items, slice.end->duration());
        built += slice.items;
        slices.pop_front();
        reporter.dataset_progress(layout.table, static_cast<double>(built) / total);
        throw_if_stopped(stop);
        rest(card_.options());
    }
}

/// Some drivers run their queues in turn, and there a trickle would hold up the search. This builds some items again,
/// with one group on each of one and of two queues.
bool DatasetBuilder::runs_queues_at_once(const Dataset& dataset, const ItemKernel& items) const {
    const auto count =
        static_cast<u32>(std::min<u64>(16 * items.threads, dataset.layout().bytes_of_part(0) / recipe_.item_bytes));
    const std::unique_ptr<Queue> queue = card_.device().make_queue();
    const ItemKernel beside{*queue, items.kernel, items.threads, items.seed};
    const auto time_of = [&](bool has_both) {
        const Clock::time_point start = Clock::now();
        const auto end = items.launch(dataset.part(0), 0, 0, count, 1);
        if (has_both) watch(*beside.launch(dataset.part(0), 0, 0, count, 1));
        watch(*end);
        return Clock::now() - start;
    };
    return std::min(time_of(true), time_of(true)) < 1.5 * std::min(time_of(false), time_of(false));
}

}  // namespace adit::gpu
