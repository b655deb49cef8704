#include "api/snapshot.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "core/text.hpp"

namespace adit::api {
namespace {

void add_known(std::optional<double>& sum, std::optional<double> term) {
    if (term) sum = sum.value_or(0) + *term;
}

}  // namespace

std::string_view DeviceReport::short_pci_address() const {
    const std::string_view address = status.info.pci_address;
    return address.substr(address.find(':') + 1);
}

std::optional<u64> DeviceReport::pci_bus() const {
    const std::string_view address = short_pci_address();
    u64 bus = 0;
    const auto read = std::from_chars(address.data(), address.data() + address.size(), bus, 16);
    return read.ec == std::errc() ? std::optional(bus) : std::nullopt;
}

Rates Snapshot::rates() const {
    Rates total;
    for (const DeviceReport& device : devices)
        for (size_t i = 0; i < total.size(); ++i) add_known(total[i], device.rates[i]);
    return total;
}

std::optional<double> Snapshot::watts() const {
    std::optional<double> total;
    for (const DeviceReport& device : devices) add_known(total, device.status.watts);
    return total;
}

u64 Snapshot::wrong_hits() const {
    u64 total = 0;
    for (const DeviceReport& device : devices) total += device.status.wrong_hits;
    return total;
}

bool Snapshot::has_device(std::optional<u64> number) const {
    return std::ranges::any_of(devices, [&](const DeviceReport& device) { return device.status.number == number; });
}

std::optional<u64> Snapshot::epoch() const {
    if (!pool.job || pool.job->work.algorithm->facts().tables != Tables::by_epoch) return std::nullopt;
    return pool.job->work.table.number;
}

std::string as_utf8(std::string_view text) {
    boost::system::error_code error;
    json::parse(json::serialize(json::string_view(text)), error);
    return error ? printable(text) : std::string(text);
}

json::value figure(std::optional<double> value) {
    if (!value || !std::isfinite(*value)) return nullptr;
    const double rounded = std::round(*value * 100) / 100;
    if (rounded == std::floor(rounded) && std::abs(rounded) < 0x1p63) return static_cast<i64>(rounded);
    return rounded;
}

json::value text_or_null(std::string_view text) {
    return text.empty() ? json::value() : json::value(text);
}

}  // namespace adit::api
