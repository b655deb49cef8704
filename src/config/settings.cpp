#include "config/settings.hpp"

#include <limits>

#include "core/error.hpp"

namespace adit::config {
namespace {

std::optional<engine::HeatLimits> heat_limits(const Monitoring& monitoring) {
    const engine::HeatLimits usual;
    std::optional<double> memory = usual.memory_pause_celsius;
    if (monitoring.memory_pause_celsius) memory = *monitoring.memory_pause_celsius;
    if (memory == 0) memory.reset();
    if (monitoring.pause_above_celsius == 0U) {
        // That ends all limits but one that was asked for.
        constexpr double never = std::numeric_limits<double>::infinity();
        return monitoring.memory_pause_celsius > 0U ? std::optional(engine::HeatLimits{never, never, memory})
                                                    : std::nullopt;
    }
    const double pause = monitoring.pause_above_celsius ? *monitoring.pause_above_celsius : usual.pause_at_celsius;
    const double resume = monitoring.resume_below_celsius > 0U
                              ? *monitoring.resume_below_celsius
                              : pause - (usual.pause_at_celsius - usual.resume_at_celsius);
    if (resume >= pause) throw InputError("--tstart ({}) must be below --tstop ({})", resume, pause);
    return engine::HeatLimits{pause, resume, memory};
}

miner::Use use_for(Command command) {
    if (command == Command::mine) return miner::Use::mining;
    return command == Command::demo ? miner::Use::demonstration : miner::Use::hashing;
}

}  // namespace

const Algorithm& fixed_algorithm(const Settings& settings) {
    if (settings.algorithm && settings.algorithm->fixed() != nullptr) return *settings.algorithm->fixed();
    return find_algorithm(settings.algorithm ? settings.algorithm->name() : "ethash");
}

void settle_miner(Settings& settings) {
    const bool is_bench = settings.command == Command::bench || settings.report;
    settings.use = is_bench ? miner::Use::benchmark : use_for(settings.command);
    settings.heat = heat_limits(settings.monitoring);
    settings.measures_ceiling = is_bench || settings.monitoring.http_port;
    settings.prepares_ahead = !is_bench || (settings.job_interval > Seconds(0) && settings.jobs_per_height > 0);
    if (settings.dry_run) settings.log_file.clear();
}

}  // namespace adit::config
