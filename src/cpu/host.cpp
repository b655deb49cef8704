#include "cpu/host.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <thread>

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include "core/system_files.hpp"
#include "core/text.hpp"

namespace adit::cpu {
namespace {

std::string model_name() {
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);)
        if (const size_t colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos)
            return printable(line.substr(colon + 2));
    return "CPU";
}

std::vector<u32> allowed_cpus() {
    std::vector<u32> cpus;
    cpu_set_t set;
    const bool has_mask = sched_getaffinity(0, sizeof set, &set) == 0;
    for (u32 cpu = 0; cpu < (has_mask ? CPU_SETSIZE : std::max(1U, std::thread::hardware_concurrency())); ++cpu)
        if (!has_mask || CPU_ISSET(cpu, &set)) cpus.push_back(cpu);
    return cpus;
}

/// Threads beyond a container's quota would only be put to sleep in turns.
u64 threads_within_quota(u64 threads) {
    for (const std::filesystem::path& group : control_groups()) {
        std::ifstream file(group / "cpu.max");
        u64 quota = 0;
        u64 period = 0;
        if (file >> quota >> period && quota > 0 && period > 0) threads = std::min(threads, divide_up(quota, period));
    }
    return threads;
}

u64 cache_bytes_of(const std::vector<u32>& cpus) {
    std::map<std::pair<u64, u64>, u64> sizes;  // A cache is known by its level and the first CPU that shares it.
    for (const u32 cpu : cpus) {
        for (u32 index = 0;; ++index) {
            const std::filesystem::path cache = fmt::format("/sys/devices/system/cpu/cpu{}/cache/index{}", cpu, index);
            const auto level = number_in(cache / "level");
            if (!level) break;
            if (*level == 2 || *level == 3)
                sizes[{*level, number_in(cache / "shared_cpu_list").value_or(cpu)}] =
                    number_in(cache / "size").value_or(0) * 1_KiB;
        }
    }
    u64 total = 0;
    for (const auto& [cache, bytes] : sizes) total += bytes;
    return total;
}

}  // namespace

Host Host::detect() {
    const std::vector<u32> cpus = allowed_cpus();
    return {.name = model_name(),
            .threads = static_cast<u32>(threads_within_quota(cpus.size())),
            .cache_bytes = cache_bytes_of(cpus),
            .memory_bytes = static_cast<u64>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE))};
}

}  // namespace adit::cpu
