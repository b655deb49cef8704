#pragma once

#include <optional>
#include <string>
#include <vector>

namespace adit::api {

using Sample = std::optional<double>;
using Labels = std::vector<std::pair<std::string_view, std::string>>;

template <class Source>
struct Metric {
    std::string_view name;
    std::string_view help;
    Sample (*read)(const Source&);
};

/// Writes Prometheus's text format.
class Exposition {
public:
    /// The samples that follow are this metric's. Its name tells whether it is a counter.
    void begin(std::string_view name, std::string_view help);

    /// A figure that is not known has no line.
    void add(const Labels& labels, Sample sample);

    /// Metrics that have one sample each, and no labels.
    template <class Metrics, class Source>
    void add_all(const Metrics& metrics, const Source& source) {
        for (const Metric<Source>& metric : metrics) {
            begin(metric.name, metric.help);
            add({}, metric.read(source));
        }
    }

    const std::string& text() const { return text_; }

private:
    std::string_view name_;
    std::string text_;
};

}  // namespace adit::api
