#include "os/memory.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

#include <sys/mman.h>
#include <unistd.h>

#include "os/linux/control_groups.hpp"
#include "os/system_files.hpp"

namespace adit::os {
namespace {

constexpr std::uint64_t huge_page_bytes = 2 << 20;

std::span<std::uint8_t> map_memory(std::uint64_t bytes, int flags) {
    void* const start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    return start == MAP_FAILED ? std::span<std::uint8_t>() : std::span(static_cast<std::uint8_t*>(start), bytes);
}

/// What a control group may still take. Its inactive file cache counts as free, since the kernel drops that first.
std::uint64_t room_in(const std::filesystem::path& group, const char* limit_file, const char* usage_file,
                      const char* cache_key) {
    const std::uint64_t limit = number_in(group / limit_file).value_or(std::numeric_limits<std::uint64_t>::max());
    const std::uint64_t usage = number_in(group / usage_file).value_or(0);
    const std::uint64_t held = usage - std::min(usage, number_in(group / "memory.stat", cache_key).value_or(0));
    return limit - std::min(limit, held);
}

std::uint64_t control_group_room() {
    std::uint64_t room =
        room_in("/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file");
    for (const std::filesystem::path& group : control_groups())
        room = std::min(room, room_in(group, "memory.max", "memory.current", "inactive_file"));
    return room;
}

}  // namespace

Mapping map_large(std::uint64_t bytes) {
    const std::uint64_t whole_pages = (bytes + huge_page_bytes - 1) / huge_page_bytes * huge_page_bytes;
    if (const auto reserved = map_memory(whole_pages, MAP_HUGETLB); !reserved.empty())
        return {reserved, reserved.data()};

    // No huge pages are reserved. Transparent ones need an aligned range.
    const auto whole = map_memory(whole_pages + huge_page_bytes, 0);
    if (whole.empty()) return {};
    std::uint8_t* const data = whole.data() + -reinterpret_cast<std::uintptr_t>(whole.data()) % huge_page_bytes;
    madvise(data, whole_pages, MADV_HUGEPAGE);
    return {whole, data};
}

void unmap(const Mapping& mapping) {
    if (!mapping.whole.empty()) munmap(mapping.whole.data(), mapping.whole.size());
}

std::uint64_t installed_memory() {
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

std::uint64_t available_memory() {
    static std::atomic<std::uint64_t> last_known = installed_memory();
    if (const auto kib = number_in("/proc/meminfo", "MemAvailable:"))
        last_known = std::min(*kib * 1024, control_group_room());
    return last_known;
}

}  // namespace adit::os
