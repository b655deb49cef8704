#pragma once

#include <filesystem>
#include <optional>

#include "core/bytes.hpp"

namespace adit::gpu {

/// Compiled kernels and tuning results, one file for each key. A folder that is damaged, full or read-only only costs
/// time, and several processes may share one.
class DiskCache {
public:
    /// An empty path keeps nothing. Past `limit_bytes`, the entries that were used longest ago go.
    explicit DiskCache(std::filesystem::path directory, u64 limit_bytes = 256_MiB)
        : directory_(std::move(directory)), limit_bytes_(limit_bytes) {}

    std::optional<Bytes> read(std::string_view key) const;
    void write(std::string_view key, ByteView value) const;

    bool is_on() const { return !directory_.empty(); }

private:
    std::filesystem::path path_of(std::string_view key) const;
    void trim() const;

    std::filesystem::path directory_;
    u64 limit_bytes_;
};

}  // namespace adit::gpu
