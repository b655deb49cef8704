#include "cpu/partial_table.hpp"

#include <algorithm>

namespace adit::cpu {

void PartialTable::allocate() {
    part_is_built_ = std::vector<std::atomic<bool>>(divide_up(entry_count(), part_entries));
    memory_.emplace(key_.bytes, key_.describe());
}

std::optional<double> PartialTable::build_part() {
    const u64 parts = memory_ ? part_is_built_.size() : 0;
    if (parts_begun_ >= parts) return std::nullopt;
    const u64 part = parts_begun_++;
    if (part >= parts) return std::nullopt;
    const u64 first = part * part_entries;
    fill(static_cast<u32>(first), static_cast<u32>(std::min<u64>(part_entries, entry_count() - first)),
         memory_->data() + first * entry_bytes_);
    part_is_built_[part] = true;
    return static_cast<double>(++parts_built_) / static_cast<double>(parts);
}

}  // namespace adit::cpu
