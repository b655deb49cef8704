#include "miner/builds.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/text.hpp"
#include "miner/alarm.hpp"

namespace adit::miner {

bool Builds::advance(const engine::DeviceStatus& device, const TableKey& table, double fraction) {
    const std::scoped_lock lock(mutex_);
    const engine::Time time = engine::now();
    const auto [entry, is_first] = builds_.try_emplace(device.number);
    Build& build = entry->second;
    const bool is_new = is_first || fraction + 0.1 < build.fraction;
    if (is_new) build.start = time;
    build.fraction = fraction;
    const bool is_due = fraction >= build.told_fraction + 0.1 && time >= build.told_at + Seconds(1);
    if (!is_new && (!is_due || log_.has_footer())) return false;
    build.told_at = time;
    build.told_fraction = fraction;
    log_.say(Tone::plain, "{}: building {} ({}): {:.0f}%", device.label(), table.describe(), format_size(table.bytes),
             100 * fraction);
    return is_new;
}

void Builds::finish(const engine::DeviceStatus& device, const TableKey& table, double seconds) {
    const std::scoped_lock lock(mutex_);
    builds_.erase(device.number);
    if (builds_.empty()) log_.remove_footer();
    log_.say(Tone::plain, "{}: built {} in {:.3f} s", device.label(), table.describe(), seconds);
}

engine::Time Builds::draw(std::span<const engine::DeviceStatus> devices) {
    using enum engine::DeviceState;
    constexpr Seconds short_build{0.5};
    constexpr size_t bar_width = 30;
    const std::scoped_lock lock(mutex_);
    if (!log_.has_footer() || builds_.empty()) return Alarm::never;
    std::vector<std::string> labels;
    double slowest = 1;
    for (const engine::DeviceStatus& device : devices) {
        const auto build = builds_.find(device.number);
        if (build == builds_.end() || engine::now() < build->second.start + short_build) continue;
        if (!device.is_building_dataset || (device.state != preparing && device.state != searching)) continue;
        labels.push_back(device.label());
        slowest = std::clamp(build->second.fraction, 0.0, slowest);
    }
    const std::string bar(static_cast<size_t>(slowest * bar_width), '#');
    if (labels.empty())
        log_.remove_footer();
    else
        log_.set_footer(
            fmt::format("Building [{:.<{}}] {:3.0f}%  {}", bar, bar_width, 100 * slowest, fmt::join(labels, ", ")));
    return engine::now() + Seconds(0.25);
}

}  // namespace adit::miner
