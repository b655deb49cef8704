#include "gpu/dataset/dataset.hpp"

#include "core/text.hpp"

namespace adit::gpu {
namespace {

/// A dataset is cut in steps of about this share of it, 15 MiB of 7.5 GiB. Then the next one is mostly cut alike, and
/// keeps the kernel. One step stays free for the kernels and their buffers.
constexpr u64 steps_in_dataset = 512;

u64 cutting_step(u64 bytes) {
    return divide_up(bytes / steps_in_dataset + 1, DatasetLayout::grain_bytes) * DatasetLayout::grain_bytes;
}

/// The sizes to ask the card for, the largest first.
std::vector<u64> sizes_to_try(const Card& card, u64 bytes, u64 free_bytes, double most_missing) {
    std::vector<u64> sizes;
    if (bytes <= card.most_bytes()) sizes.push_back(bytes);
    const u64 step = cutting_step(bytes);
    for (u64 steps = std::min(free_bytes, bytes) / step; steps > 1; --steps) {
        const u64 size = (steps - 1) * step;
        if (static_cast<double>(bytes - size) > most_missing * static_cast<double>(bytes)) break;
        sizes.push_back(size);
    }
    return sizes;
}

}  // namespace

Dataset::Dataset(const Card& card, const TableKey& table, double most_missing)
    : layout_(table, card.traits()), earlier_free_bytes_(card.free_bytes()) {
    std::string cause;
    for (const u64 bytes : sizes_to_try(card, table.bytes, earlier_free_bytes_, most_missing)) {
        layout_ = DatasetLayout(table, card.traits(), bytes);
        try {
            const auto kept_free = most_missing > 0 ? card.device().allocate(cutting_step(table.bytes)) : nullptr;
            for (u32 part = 0; part < layout_.parts; ++part)
                parts_.push_back(card.device().allocate(layout_.bytes_of_part(part)));
            return;
        } catch (const OutOfMemory& error) {
            parts_.clear();
            cause = error.what();
        }
    }
    if (cause.empty() && most_missing > 0)
        cause = fmt::format("mining with less than {:.1f}% of it would not pay", 100 * (1 - most_missing));
    throw refusal(cause);
}

OutOfMemory Dataset::refusal(std::string_view cause) const {
    return OutOfMemory("{}, {} is free{}{}", describe_need(layout_.table), format_size(earlier_free_bytes_),
                       cause.empty() ? "" : ", and ", cause);
}

void Dataset::pass_to(std::vector<Argument>& arguments) const {
    for (size_t part = 0; part < DatasetLayout::max_parts; ++part)
        arguments.emplace_back(parts_[std::min(part, parts_.size() - 1)].get());
}

}  // namespace adit::gpu
