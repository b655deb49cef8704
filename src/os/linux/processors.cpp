#include "os/processors.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <thread>

#include <sched.h>

#include "os/linux/control_groups.hpp"
#include "os/system_files.hpp"

namespace adit::os {
namespace {

std::string model_name() {
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);)
        if (const size_t colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos)
            return line.substr(colon + 2);
    return "CPU";
}

std::vector<std::uint32_t> allowed_cpus() {
    std::vector<std::uint32_t> cpus;
    cpu_set_t set;
    const bool has_mask = sched_getaffinity(0, sizeof set, &set) == 0;
    for (std::uint32_t cpu = 0; cpu < (has_mask ? CPU_SETSIZE : std::max(1U, std::thread::hardware_concurrency()));
         ++cpu)
        if (!has_mask || CPU_ISSET(cpu, &set)) cpus.push_back(cpu);
    return cpus;
}

/// Threads beyond a container's quota would only be put to sleep in turns.
std::uint64_t threads_within_quota(std::uint64_t threads) {
    for (const std::filesystem::path& group : control_groups()) {
        std::ifstream file(group / "cpu.max");
        std::uint64_t quota = 0;
        std::uint64_t period = 0;
        if (file >> quota >> period && quota > 0 && period > 0)
            threads = std::min(threads, (quota + period - 1) / period);
    }
    return threads;
}

std::uint64_t cache_bytes_of(const std::vector<std::uint32_t>& cpus) {
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t>
        sizes;  // A cache is known by its level and the first CPU that shares it.
    for (const std::uint32_t cpu : cpus) {
        for (std::uint32_t index = 0;; ++index) {
            const std::filesystem::path cache =
                "/sys/devices/system/cpu/cpu" + std::to_string(cpu) + "/cache/index" + std::to_string(index);
            const auto level = number_in(cache / "level");
            if (!level) break;
            if (*level == 2 || *level == 3)
                sizes[{*level, number_in(cache / "shared_cpu_list").value_or(cpu)}] =
                    number_in(cache / "size").value_or(0) * 1024;
        }
    }
    std::uint64_t total = 0;
    for (const auto& [cache, bytes] : sizes) total += bytes;
    return total;
}

}  // namespace

Processors usable_processors() {
    const std::vector<std::uint32_t> cpus = allowed_cpus();
    return {model_name(), static_cast<std::uint32_t>(threads_within_quota(cpus.size())), cache_bytes_of(cpus)};
}

}  // namespace adit::os
