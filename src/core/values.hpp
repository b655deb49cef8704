#pragma once

#include <charconv>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/bytes.hpp"

// Readers for the values of options. Each throws an InputError that says what it expected.
namespace adit {

std::vector<std::string_view> split(std::string_view text, char separator);

std::string_view without_byte_order_mark(std::string_view text);

/// The number that is all of `text`. It alone does not throw, but gives nothing.
template <class Number, int... base>
std::optional<Number> read_number(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

u64 parse_u64(std::string_view text, u64 least = 0, u64 most = std::numeric_limits<u64>::max());
u32 parse_u32(std::string_view text, u32 least = 0, u32 most = std::numeric_limits<u32>::max());
double parse_real(std::string_view text, double least, double most);

/// At least 1, as in 4000, 4e9 or 2.5G.
u64 parse_count(std::string_view text);

/// Bytes, as in 512M, 7.5G or 8GiB. The unit is required, and a power of 1,024.
u64 parse_size(std::string_view text);

/// A card's number, or its PCI address in the form 0000:01:00.0.
using CardName = std::variant<size_t, std::string>;

/// A number, or an address as lspci or nvidia-smi writes it. Its domain and function may be left out.
CardName parse_card_name(std::string_view text);

/// As in 0,2,0a:00.0.
std::vector<CardName> parse_card_names(std::string_view text);

std::string spelling_of(const CardName& name);

}  // namespace adit
