#include "core/values.hpp"

#include <cmath>
#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit {
namespace {

/// A number of at least 1 that may end in k, m, g or t for a power of `step`.
std::optional<u64> read_scaled(std::string_view text, double step) {
    const size_t power = text.empty() ? 0 : std::string_view("kmgt").find(text.back()) + 1;
    if (power > 0) text.remove_suffix(1);
    const double number = read_number<double>(text).value_or(0) * std::pow(step, power);
    return number >= 1 && number < 0x1p64 ? std::optional(static_cast<u64>(std::round(number))) : std::nullopt;
}

/// [DOMAIN:]BUS:DEVICE[.FUNCTION], all in hex.
std::optional<std::string> read_pci_address(std::string_view text) {
    const size_t dot = text.find('.');
    std::vector<std::string_view> parts = split(text.substr(0, dot), ':');
    if (parts.size() == 2) parts.insert(parts.begin(), "0");
    parts.push_back(dot == std::string_view::npos ? "0" : text.substr(dot + 1));
    constexpr std::array<u32, 4> largest{0xffffffff, 0xff, 0x1f, 7};
    if (parts.size() != largest.size()) return std::nullopt;
    std::array<u32, 4> fields{};
    for (size_t i = 0; i < fields.size(); ++i) {
        const auto field = read_number<u32, 16>(parts[i]);
        if (!field || *field > largest.at(i)) return std::nullopt;
        fields.at(i) = *field;
    }
    return fmt::format("{:04x}:{:02x}:{:02x}.{:x}", fields[0], fields[1], fields[2], fields[3]);
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        parts.push_back(text.substr(0, end));
    }
    return parts;
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xef\xbb\xbf";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

u64 parse_u64(std::string_view text, u64 least, u64 most) {
    const auto number = read_number<u64>(trimmed(text));
    if (number && *number >= least && *number <= most) return *number;
    if (!number && least == 0) throw InputError("expected a whole number, not {}", quote(text));
    throw InputError("expected a whole number from {} to {}, not {}", least, most, quote(text));
}

u32 parse_u32(std::string_view text, u32 least, u32 most) {
    return static_cast<u32>(parse_u64(text, least, most));
}

double parse_real(std::string_view text, double least, double most) {
    const auto number = read_number<double>(trimmed(text));
    if (number && *number >= least && *number <= most) return *number;
    throw InputError("expected a number from {} to {}, not {}", least, most, quote(text));
}

u64 parse_count(std::string_view text) {
    if (const auto exact = read_number<u64>(trimmed(text)); exact > 0U) return *exact;
    if (const auto scaled = read_scaled(lower_case(trimmed(text)), 1000)) return *scaled;
    throw InputError("expected a number of at least 1, such as 5000 or 4G, not {}", quote(text));
}

u64 parse_size(std::string_view text) {
    const std::string lower = lower_case(trimmed(text));
    std::string_view number = lower;
    if (number.ends_with('b')) number.remove_suffix(number.ends_with("ib") ? 2 : 1);
    // A bare number is MiB to one user and GiB to the next.
    const auto bytes = read_number<double>(number) ? std::nullopt : read_scaled(number, 1024);
    if (!bytes) throw InputError("expected a size with its unit, such as 512M or 8G, not {}", quote(text));
    return *bytes;
}

CardName parse_card_name(std::string_view text) {
    if (const auto number = read_number<u32>(trimmed(text))) return size_t{*number};
    if (const auto address = read_pci_address(trimmed(text))) return *address;
    throw InputError("expected a card's number or a PCI address such as 0a:00.0, not {}", quote(text));
}

std::vector<CardName> parse_card_names(std::string_view text) {
    std::vector<CardName> names;
    for (const std::string_view item : split(text, ',')) names.push_back(parse_card_name(item));
    return names;
}

std::string spelling_of(const CardName& name) {
    return std::visit([](const auto& value) { return fmt::format("{}", value); }, name);
}

}  // namespace adit
