#include "cli/upkeep.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include <sys/auxv.h>
#include <unistd.h>

namespace adit::cli {
namespace {

constexpr const char* restart_variable = "ADIT_RESTARTS";
constexpr u32 most_process_restarts = 3;

/// A process that lasts this long ends a row of restarts.
constexpr Seconds healthy_process_age{3600};

/// Drivers keep a card's memory for as long as their files are open.
void close_files_on_exec() {
    close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
}

}  // namespace

engine::Policy policy_for(Context& context, std::span<const engine::Device> devices) {
    const Settings& settings = context.settings;
    const bool height_rises = settings.job_interval > Seconds(0) && settings.jobs_per_height > 0;
    const auto is_cpu = [](const engine::Device& device) { return device.processor->info().backend == Backend::cpu; };
    const bool has_no_spare_thread = settings.cpu.threads && std::ranges::all_of(devices, is_cpu);
    return {.recovers = settings.command == Command::mine && !settings.exit_on_error,
            .heat = heat_limits(settings.monitoring),
            .measures_ceiling = settings.command == Command::bench || settings.monitoring.http_port,
            .prepares_ahead = settings.command != Command::bench || height_rises,
            .caches = has_no_spare_thread ? nullptr : &context.caches};
}

bool restarts_its_process(const Settings& settings) {
    return settings.command == Command::mine && !settings.exit_on_error && !settings.duration && !settings.shares;
}

u32 restarts_in_a_row(const char* inherited_count, Seconds age_of_process) {
    u32 count = 0;
    if (inherited_count != nullptr && age_of_process < healthy_process_age)
        std::from_chars(inherited_count, inherited_count + std::strlen(inherited_count), count);
    return count;
}

void restart_process(const DriverLost& reason, char** arguments, Seconds age_of_process, Log& log) {
    const u32 count = restarts_in_a_row(std::getenv(restart_variable), age_of_process);
    if (count >= most_process_restarts)
        throw Error("{}; {} restarts of adit did not help. Check the card's clocks, power and riser, or reboot",
                    reason.what(), count);
    log.say(Tone::warning, "Restarting adit ({} of at most {} times in a row), to get a fresh driver", count + 1,
            most_process_restarts);

    // Other threads may be reading the environment, so it is copied and not changed.
    const std::string prefix = fmt::format("{}=", restart_variable);
    std::string entry = prefix + std::to_string(count + 1);
    std::vector<char*> environment{entry.data()};
    for (char** variable = environ; *variable != nullptr; ++variable)
        if (!std::string_view(*variable).starts_with(prefix)) environment.push_back(*variable);
    environment.push_back(nullptr);

    log.drain();
    close_files_on_exec();
    // The path that this process was started by. /proc/self/exe would rename it to "exe".
    const auto* const path = reinterpret_cast<const char*>(getauxval(AT_EXECFN));  // NOLINT(performance-no-int-to-ptr)
    execve(path, arguments, environment.data());
    throw Error("{}; and adit could not restart itself: {}", reason.what(), std::strerror(errno));
}

}  // namespace adit::cli
