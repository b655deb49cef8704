#include "core/memory.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <utility>

#include <sys/mman.h>
#include <unistd.h>

#include "core/error.hpp"
#include "core/system_files.hpp"
#include "core/text.hpp"

namespace adit {
namespace {

constexpr u64 huge_page_bytes = 2_MiB;

std::span<u8> map_memory(u64 bytes, int flags) {
    void* const start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    return start == MAP_FAILED ? std::span<u8>() : std::span(static_cast<u8*>(start), bytes);
}

/// What a control group may still take. Its inactive file cache counts as free, since the kernel drops that first.
u64 room_in(const std::filesystem::path& group, const char* limit_file, const char* usage_file, const char* cache_key) {
    const u64 limit = number_in(group / limit_file).value_or(std::numeric_limits<u64>::max());
    const u64 usage = number_in(group / usage_file).value_or(0);
    const u64 held = usage - std::min(usage, number_in(group / "memory.stat", cache_key).value_or(0));
    return limit - std::min(limit, held);
}

u64 control_group_room() {
    u64 room =
        room_in("/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file");
    for (const std::filesystem::path& group : control_groups())
        room = std::min(room, room_in(group, "memory.max", "memory.current", "inactive_file"));
    return room;
}

}  // namespace

LargeBuffer::LargeBuffer(u64 bytes, std::string_view what) : size_(bytes) {
    const u64 whole_pages = divide_up(bytes, huge_page_bytes) * huge_page_bytes;
    mapping_ = map_memory(whole_pages, MAP_HUGETLB);
    data_ = mapping_.data();
    if (data_ != nullptr) return;

    // No huge pages are reserved. Transparent ones need an aligned range.
    mapping_ = map_memory(whole_pages + huge_page_bytes, 0);
    if (mapping_.empty())
        throw OutOfMemory("{} needs {} of memory, which the system refused", what, format_size(bytes));
    data_ = mapping_.data() + -reinterpret_cast<std::uintptr_t>(mapping_.data()) % huge_page_bytes;
    madvise(data_, whole_pages, MADV_HUGEPAGE);
}

LargeBuffer::LargeBuffer(LargeBuffer&& other) noexcept {
    *this = std::move(other);
}

LargeBuffer& LargeBuffer::operator=(LargeBuffer&& other) noexcept {
    std::swap(mapping_, other.mapping_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
}

LargeBuffer::~LargeBuffer() {
    if (!mapping_.empty()) munmap(mapping_.data(), mapping_.size());
}

u64 available_host_memory() {
    static std::atomic<u64> last_known = static_cast<u64>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    if (const auto kib = number_in("/proc/meminfo", "MemAvailable:"))
        last_known = std::min(*kib * 1_KiB, control_group_room());
    return last_known;
}

}  // namespace adit
