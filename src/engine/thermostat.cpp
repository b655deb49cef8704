#include "engine/thermostat.hpp"

#include <algorithm>
#include <utility>

namespace adit::engine {

Thermostat::Thermostat(const HeatLimits& limits, Time time) : last_reading_(time) {
    const double cooled = limits.memory_pause_celsius.value_or(0) - HeatLimits::memory_cooling;
    parts_ = {{{"", &sensors::Reading::temperature_celsius, limits.pause_at_celsius, limits.resume_at_celsius},
               {"memory", &sensors::Reading::memory_celsius, limits.memory_pause_celsius, cooled},
               {"hot spot", &sensors::Reading::hot_spot_celsius, limits.memory_pause_celsius, cooled}}};
}

bool Thermostat::is_too_hot() const {
    return std::ranges::any_of(parts_, &Part::is_too_hot);
}

std::optional<HeatChange> Thermostat::look(const sensors::Reading& reading, Time time) {
    const bool was_too_hot = is_too_hot();
    std::optional<HeatChange> change;
    for (Part& part : parts_) {
        const std::optional<double> celsius = reading.*part.celsius;
        if (!celsius || !part.pause_at_celsius) continue;
        last_reading_ = time;
        const bool is_hot = part.is_too_hot ? *celsius > part.resume_at_celsius : *celsius >= *part.pause_at_celsius;
        if (std::exchange(part.is_too_hot, is_hot) != is_hot)
            change = {is_hot, part.name, *celsius, part.resume_at_celsius};
    }
    return is_too_hot() == was_too_hot ? std::nullopt : change;
}

bool Thermostat::finds_no_sensor(Time time) {
    return time - last_reading_ >= longest_silence && !std::exchange(has_found_no_sensor_, true);
}

}  // namespace adit::engine
