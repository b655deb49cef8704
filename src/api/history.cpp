#include "api/history.hpp"

#include <algorithm>
#include <utility>

namespace adit::api {

void History::add(std::span<const double> rates) {
    ++seconds_;
    for (Span& span : spans_) {
        span.sums.resize(rates.size());
        for (size_t i = 0; i < rates.size(); ++i) span.sums[i] += rates[i] / static_cast<double>(span.step_seconds);
        if (seconds_ % span.step_seconds != 0) continue;
        if (span.points.size() == span.max_points) span.points.pop_front();
        span.points.push_back(std::exchange(span.sums, {}));
    }
}

const History::Span* History::find(std::string_view name) const {
    const auto* span = std::ranges::find(spans_, name, &Span::name);
    return span == spans_.end() ? nullptr : span;
}

}  // namespace adit::api
