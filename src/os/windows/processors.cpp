#include "os/processors.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "os/windows/api.hpp"

namespace adit::os {
namespace {

std::string model_name() {
    std::string name = machine_setting(LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", L"ProcessorNameString");
    name.erase(name.find_last_not_of(' ') + 1);
    return name.empty() ? "CPU" : name;
}

/// A mask for each group of up to 64 hardware threads.
std::vector<KAFFINITY> allowed_masks() {
    constexpr DWORD first_build_to_span_groups = 20348;
    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    GROUP_AFFINITY home{};
    GetThreadGroupAffinity(GetCurrentThread(), &home);
    std::vector<KAFFINITY> masks(std::max<size_t>(GetActiveProcessorGroupCount(), home.Group + 1));
    if (own == all && windows_version().dwBuildNumber >= first_build_to_span_groups)
        for (size_t group = 0; group < masks.size(); ++group)
            masks[group] =
                ~KAFFINITY{0} >> (64 - std::clamp(GetActiveProcessorCount(static_cast<WORD>(group)), 1UL, 64UL));
    else
        masks[home.Group] = own != 0 ? own : home.Mask;
    return masks;
}

std::uint64_t cache_bytes_of(const std::vector<KAFFINITY>& masks) {
    using Entry = SYSTEM_LOGICAL_PROCESSOR_INFORMATION_EX;
    DWORD bytes = 0;
    GetLogicalProcessorInformationEx(RelationCache, nullptr, &bytes);
    std::vector<std::byte> list(bytes);
    if (!GetLogicalProcessorInformationEx(RelationCache, reinterpret_cast<Entry*>(list.data()), &bytes)) return 0;
    std::uint64_t total = 0;
    for (size_t place = 0; place < bytes;) {
        const Entry& entry = *reinterpret_cast<const Entry*>(&list[place]);
        const GROUP_AFFINITY& users = entry.Cache.GroupMask;
        const bool is_reached = users.Group < masks.size() && (masks[users.Group] & users.Mask) != 0;
        if (is_reached && (entry.Cache.Level == 2 || entry.Cache.Level == 3)) total += entry.Cache.CacheSize;
        place += entry.Size;
    }
    return total;
}

}  // namespace

Processors usable_processors() {
    const std::vector<KAFFINITY> masks = allowed_masks();
    std::uint32_t threads = 0;
    for (const KAFFINITY mask : masks) threads += std::popcount(mask);
    return {model_name(), std::max(threads, 1U), cache_bytes_of(masks)};
}

}  // namespace adit::os
