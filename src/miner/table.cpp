#include "miner/table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "miner/readings.hpp"

namespace adit::miner {
namespace {

struct Column {
    std::string_view heading;
    u32 sensor_level = 0;
    bool is_text = false;
};

constexpr auto table_columns = std::to_array<Column>({{"Device", 0, true},
                                                      {"Name", 0, true},
                                                      {"Rate"},
                                                      {"Credited"},
                                                      {"Acc/ref/stale"},
                                                      {"Errors"},
                                                      {"Core", 1},
                                                      {"Memory", 1},
                                                      {"Hot spot", 1},
                                                      {"Fan", 1},
                                                      {"Power", 2},
                                                      {"Per joule", 2}});

using Row = std::array<std::string, table_columns.size()>;

std::string with_unit(std::optional<double> value, std::string_view unit) {
    return value ? fmt::format("{:.0f}{}", *value, unit) : "";
}

std::string short_name(std::string_view name) {
    for (const std::string_view brand : {"NVIDIA ", "GeForce ", "AMD ", "Radeon ", "Intel(R) "})
        if (name.starts_with(brand)) name.remove_prefix(brand.size());
    return printable(trimmed(name.substr(0, 18)));
}

std::string activity_text(const engine::DeviceStatus& device, std::optional<double> rate) {
    using enum engine::DeviceState;
    if (device.state != idle && device.state != preparing && device.state != searching)
        return std::string(name_of(device.state));
    return rate ? format_rate(*rate) : "starting";
}

Row row_of(const engine::DeviceStatus& device, std::optional<double> rate, const ShareCounts& shares) {
    return {device.label(),
            short_name(device.info.name),
            activity_text(device, rate),
            format_rate(shares.credited_rate.value_or(0)),
            fmt::format("{}/{}/{}", shares.accepted, shares.refused, shares.stale),
            device.wrong_hits > 0 ? std::to_string(device.wrong_hits) : "",
            with_unit(device.temperature_celsius, " C"),
            with_unit(device.memory_celsius, " C"),
            with_unit(device.hot_spot_celsius, " C"),
            device.fan_percent ? with_unit(device.fan_percent, "%") : with_unit(device.fan_rpm, " rpm"),
            with_unit(device.watts, " W"),
            device.watts > 0 && rate > 0 ? efficiency_text(*rate, *device.watts) : ""};
}

Row total_row(std::span<const engine::DeviceStatus> devices, std::span<const std::optional<double>> rates,
              const ShareCounts& shares) {
    engine::DeviceStatus all;
    double rate = 0;
    double metered_rate = 0;  // A card that gives no watts would flatter the others.
    for (size_t i = 0; i < devices.size(); ++i) {
        rate += rates[i].value_or(0);
        all.wrong_hits += devices[i].wrong_hits;
        if (!devices[i].watts) continue;
        all.watts = all.watts.value_or(0) + *devices[i].watts;
        metered_rate += rates[i].value_or(0);
    }
    Row row = row_of(all, rate, shares);
    row.front() = "Total";
    row.back() = all.watts > 0 && metered_rate > 0 ? efficiency_text(metered_rate, *all.watts) : "";
    return row;
}

}  // namespace

std::vector<std::string> device_table(std::span<const engine::DeviceStatus> devices,
                                      std::span<const std::optional<double>> rates, const PoolStatus& pool,
                                      u32 sensor_level) {
    std::vector<Row> rows;
    for (size_t i = 0; i < devices.size(); ++i) {
        const auto shares = pool.shares_by_device.find(devices[i].number);
        rows.push_back(
            row_of(devices[i], rates[i], shares == pool.shares_by_device.end() ? ShareCounts() : shares->second));
    }
    if (devices.size() > 1) rows.push_back(total_row(devices, rates, pool.shares));

    std::vector<std::string> lines(rows.size() + 1);
    for (size_t place = 0; place < table_columns.size(); ++place) {
        const Column& column = table_columns.at(place);
        size_t width = 0;
        for (const Row& row : rows) width = std::max(width, row.at(place).size());
        if (width == 0 || column.sensor_level > sensor_level) continue;
        width = std::max(width, column.heading.size());
        for (size_t i = 0; i < lines.size(); ++i) {
            const std::string_view cell = i == 0 ? column.heading : rows[i - 1].at(place);
            lines[i] += column.is_text ? fmt::format("{:<{}}  ", cell, width) : fmt::format("{:>{}}  ", cell, width);
        }
    }
    for (std::string& line : lines) line = std::string(trimmed(line));
    return lines;
}

}  // namespace adit::miner
