#pragma once

#include <array>
#include <deque>
#include <span>
#include <string_view>
#include <vector>

namespace adit::api {

/// Each device's rate over the last minutes, hours and day, in memory that stops growing after a day.
class History {
public:
    /// A stretch of time that ends now, in equal steps.
    struct Span {
        std::string_view name;
        size_t step_seconds = 0;
        size_t max_points = 0;
        std::deque<std::vector<double>> points;  ///< Oldest first. Each holds every device's mean rate over a step.
        std::vector<double> sums;                ///< Of the step that is under way.
    };

    /// Takes each device's rate, once a second.
    void add(std::span<const double> rates);

    /// Null for a name that is not known.
    const Span* find(std::string_view name) const;

private:
    std::array<Span, 3> spans_{Span{"minutes", 2, 300}, Span{"hours", 20, 360}, Span{"day", 240, 360}};
    size_t seconds_ = 0;
};

}  // namespace adit::api
