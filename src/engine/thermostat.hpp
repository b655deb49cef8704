#pragma once

#include <array>
#include <string_view>

#include "engine/policy.hpp"
#include "sensors/sensor.hpp"

namespace adit::engine {

/// The reading for which a card pauses or resumes.
struct HeatChange {
    bool is_too_hot = false;
    std::string_view part;  ///< "memory" or "hot spot"; empty for the core.
    double celsius = 0;
    double resume_at_celsius = 0;
};

/// Says when a card is too hot: from when any of its parts reaches its limit until all that did have cooled. A part
/// whose sensor falls silent stays as it is. One thread at a time calls it.
class Thermostat {
public:
    /// A card that gives no temperature for this long has no protection.
    static constexpr Seconds longest_silence{15};

    Thermostat(const HeatLimits& limits, Time time);

    std::optional<HeatChange> look(const sensors::Reading& reading, Time time);

    /// Gives true the first time that the silence has grown too long.
    bool finds_no_sensor(Time time);

private:
    struct Part {
        std::string_view name;
        std::optional<double> sensors::Reading::* celsius;
        std::optional<double> pause_at_celsius;
        double resume_at_celsius;
        bool is_too_hot = false;
    };

    bool is_too_hot() const;

    std::array<Part, 3> parts_;
    Time last_reading_;
    bool has_found_no_sensor_ = false;
};

}  // namespace adit::engine
