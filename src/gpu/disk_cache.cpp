#include "gpu/disk_cache.hpp"

#include <algorithm>
#include <fstream>
#include <random>

#include <fmt/core.h>

#include "hash/keccak.hpp"

namespace adit::gpu {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view entry_extension = ".cached";

}  // namespace

fs::path DiskCache::path_of(std::string_view key) const {
    return directory_ / fmt::format("{}{}", to_hex(keccak::hash256(bytes_of(key))), entry_extension);
}

// A file is the value, then its Keccak-256: a driver that is handed a damaged program may crash.

std::optional<Bytes> DiskCache::read(std::string_view key) const {
    if (directory_.empty()) return std::nullopt;
    const fs::path path = path_of(key);
    std::error_code error;
    const u64 size = fs::file_size(path, error);
    if (error || size < sizeof(Hash256) || size > limit_bytes_) return std::nullopt;

    Bytes value(size);
    std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(value.data()), std::ssize(value));
    const auto checksum = load<Hash256>(&value[size - sizeof(Hash256)]);
    value.resize(size - sizeof(Hash256));
    if (keccak::hash256(value) != checksum) return std::nullopt;
    fs::last_write_time(path, fs::file_time_type::clock::now(), error);
    return value;
}

void DiskCache::write(std::string_view key, ByteView value) const {
    if (directory_.empty()) return;
    std::error_code error;
    fs::create_directories(directory_, error);
    const fs::path draft = directory_ / fmt::format("draft-{:08x}{}", std::random_device()(), entry_extension);
    const Hash256 checksum = keccak::hash256(value);
    std::ofstream file(draft, std::ios::binary);
    for (const ByteView part : {value, ByteView(checksum)})
        file.write(reinterpret_cast<const char*>(part.data()), std::ssize(part));
    file.close();
    if (file) fs::rename(draft, path_of(key), error);
    fs::remove(draft, error);
    trim();
}

void DiskCache::trim() const {
    std::error_code error;
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    for (fs::directory_iterator entry(directory_, error); entry != fs::directory_iterator(); entry.increment(error))
        if (entry->path().extension() == entry_extension) entries.emplace_back(entry->last_write_time(error), *entry);
    std::ranges::sort(entries, std::greater());

    u64 bytes = 0;
    for (const auto& [time, path] : entries) {
        if (const u64 size = fs::file_size(path, error); !error) bytes += size;
        if (bytes > limit_bytes_) fs::remove(path, error);
    }
}

}  // namespace adit::gpu
