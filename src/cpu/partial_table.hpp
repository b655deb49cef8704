#pragma once

#include <atomic>
#include <optional>

#include "algo/table.hpp"
#include "core/memory.hpp"

namespace adit::cpu {

/// A table that is in memory as far as it has been built. Its family computes the other entries when they are read.
/// Any number of threads may read and build at once.
class PartialTable {
public:
    virtual ~PartialTable() = default;

    const TableKey& key() const { return key_; }

    /// Takes memory for all entries, before any other thread uses the table. Throws OutOfMemory.
    void allocate();

    /// Builds up to a few milliseconds' worth of entries. Returns the share that is then built, which is 1 for exactly
    /// one call, or nothing if no part was left to begin.
    std::optional<double> build_part();

protected:
    /// Entries are built in parts of this many.
    static constexpr u32 part_entries = 256;

    PartialTable(const TableKey& key, u32 entry_bytes) : key_(key), entry_bytes_(entry_bytes) {}

    /// Null if the entry is not built. The rest of its part follows it.
    template <class Entry>
    const Entry* find(u32 index) const {
        // The flags are too many for the processor's cache, so a complete table does without them.
        const bool is_built =
            memory_ && (parts_built_ == part_is_built_.size() || part_is_built_[index / part_entries]);
        return is_built ? &memory_->as<const Entry>()[index] : nullptr;
    }

private:
    /// Computes `count` entries from index `first` on.
    virtual void fill(u32 first, u32 count, void* entries) const = 0;

    u64 entry_count() const { return key_.bytes / entry_bytes_; }

    TableKey key_;
    u32 entry_bytes_;
    std::optional<LargeBuffer> memory_;
    std::vector<std::atomic<bool>> part_is_built_;
    std::atomic<u64> parts_begun_ = 0;
    std::atomic<u64> parts_built_ = 0;
};

}  // namespace adit::cpu
