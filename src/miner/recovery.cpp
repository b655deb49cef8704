#include "miner/recovery.hpp"

#include <algorithm>
#include <charconv>

#include "os/process.hpp"

namespace adit::miner {
namespace {

constexpr const char* restart_variable = "ADIT_RESTARTS";
constexpr u32 most_process_restarts = 3;

/// A process that lasts this long ends a row of restarts.
constexpr Seconds healthy_process_age{3600};

}  // namespace

engine::Policy policy_for(Context& context, std::span<const engine::Device> devices) {
    const Settings& settings = context.settings;
    const auto is_cpu = [](const engine::Device& device) { return device.processor->info().backend == Backend::cpu; };
    const bool has_no_spare_thread = settings.cpu.threads && std::ranges::all_of(devices, is_cpu);
    return {.recovers = settings.use == Use::mining && !settings.exit_on_error,
            .heat = settings.heat,
            .measures_ceiling = settings.measures_ceiling,
            .prepares_ahead = settings.prepares_ahead,
            .caches = has_no_spare_thread ? nullptr : &context.caches};
}

bool restarts_its_process(const Settings& settings) {
    return settings.use == Use::mining && !settings.exit_on_error && !settings.duration && !settings.shares;
}

u32 restarts_in_a_row(std::string_view inherited_count, Seconds age_of_process) {
    u32 count = 0;
    if (age_of_process < healthy_process_age)
        std::from_chars(inherited_count.data(), inherited_count.data() + inherited_count.size(), count);
    return count;
}

void restart_process(const DriverLost& reason, char** arguments, Seconds age_of_process, Log& log) {
    const u32 count = restarts_in_a_row(os::environment(restart_variable).value_or(""), age_of_process);
    if (count >= most_process_restarts)
        throw Error("{}; {} restarts of adit did not help. Check the card's clocks, power and riser, or reboot",
                    reason.what(), count);
    log.say(Tone::warning, "Restarting adit ({} of at most {} times in a row), to get a fresh driver", count + 1,
            most_process_restarts);
    log.drain();
    const std::error_code failure = os::restart(arguments, restart_variable, std::to_string(count + 1));
    throw Error("{}; and adit could not restart itself: {}", reason.what(), failure.message());
}

}  // namespace adit::miner
