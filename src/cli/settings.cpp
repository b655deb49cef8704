#include "cli/settings.hpp"

#include "core/error.hpp"

namespace adit::cli {

const Algorithm& fixed_algorithm(const Settings& settings) {
    if (settings.algorithm && settings.algorithm->fixed() != nullptr) return *settings.algorithm->fixed();
    return find_algorithm(settings.algorithm ? settings.algorithm->name() : "ethash");
}

std::optional<engine::HeatLimits> heat_limits(const Monitoring& monitoring) {
    if (monitoring.pause_above_celsius == 0U) return std::nullopt;
    const engine::HeatLimits usual;
    const double pause = monitoring.pause_above_celsius ? *monitoring.pause_above_celsius : usual.pause_at_celsius;
    const double resume = monitoring.resume_below_celsius > 0U
                              ? *monitoring.resume_below_celsius
                              : pause - (usual.pause_at_celsius - usual.resume_at_celsius);
    if (resume >= pause) throw InputError("--tstart ({}) must be below --tstop ({})", resume, pause);
    return engine::HeatLimits{pause, resume};
}

}  // namespace adit::cli
