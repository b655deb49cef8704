#include "core/target.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include <boost/multiprecision/cpp_int.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace adit {
namespace {

/// Room for every intermediate value, such as a dividend over the smallest double.
using Wide = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<
    2048, 2048, boost::multiprecision::unsigned_magnitude, boost::multiprecision::unchecked>>;

const Wide two_to_256 = Wide(1) << 256;

Target clamped_target(const Wide& boundary) {
    if (boundary >= two_to_256) return {};
    Hash256 bytes{};
    for (size_t i = 0; i < bytes.size(); ++i) bytes[31 - i] = static_cast<u8>((boundary >> (8 * i)) & 0xff);
    return Target(bytes);
}

/// The most significant word first.
std::array<u64, 5> words_of(Dividend dividend) {
    constexpr u64 ones = ~u64{0};
    constexpr std::array<std::array<u64, 5>, 6> all{{{1, 0, 0, 0, 0},
                                                     {0, ones, ones, ones, ones},
                                                     {0, ones, ones - 1, 0xbaaedce6af48a03b, 0xbfd25e8cd0364141},
                                                     {0, 0xffff'0000, 0, 0, 0},
                                                     {0, 0xff00'0000, 0, 0, 0},
                                                     {0, 0x1'0000'0000, 0, 0, 0}}};
    return all.at(static_cast<size_t>(dividend));
}

Wide number_of(Dividend dividend) {
    Wide number = 0;
    for (const u64 word : words_of(dividend)) number = (number << 64) | word;
    return number;
}

Target scaled_target(Dividend dividend, double difficulty) {
    const Wide unit = number_of(dividend);
    if (!std::isfinite(difficulty) || difficulty <= 0)
        throw InputError("the difficulty must be above zero, not {}", difficulty);
    int exponent = 0;
    const auto mantissa = static_cast<u64>(std::ldexp(std::frexp(difficulty, &exponent), 53));
    const int shift = 53 - exponent;
    const Wide boundary = (shift < 0 ? Wide(unit >> -shift) : Wide(unit << shift)) / mantissa;
    if (boundary == 0) throw InputError("the difficulty {} is too large for any hash to meet", difficulty);
    return clamped_target(boundary);
}

/// A number from 1 to 2^256.
Wide parse_positive(std::string_view text, std::string_view what, bool is_hex) {
    const std::string_view digits = is_hex ? hex_digits(text, what) : text;
    if (digits.empty()) throw InputError("{} is empty", what);
    if (!is_hex && digits.find_first_not_of("0123456789") != std::string_view::npos)
        throw InputError("{} must be a positive whole number, not {}", what, quote(text));
    Wide number = 0;
    for (const char digit : digits) {
        number = number * (is_hex ? 16U : 10U) + parse_hex_number({&digit, 1}, what);
        if (number > two_to_256) throw InputError("{} is too large for 256 bits", what);
    }
    if (number == 0) throw InputError("{} is zero", what);
    return number;
}

struct Decimal {
    Wide numerator = 0;
    Wide denominator = 1;
};

/// As "0.25" or "5e-8", exactly.
Decimal parse_decimal(std::string_view text) {
    constexpr int most_digits = 100;
    const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
    std::string_view power = mantissa.size() < text.size() ? text.substr(mantissa.size() + 1) : "0";
    if (power.starts_with('+')) power.remove_prefix(1);
    const std::optional<int> exponent = read_number<int>(power);
    if (mantissa.find_first_not_of("0123456789.") != std::string_view::npos || std::ranges::count(mantissa, '.') > 1 ||
        mantissa.find_first_of("123456789") == std::string_view::npos || !exponent)
        throw InputError("the difficulty must be a number above zero, such as 0.25 or 5e-8, not {}", quote(text));
    if (mantissa.size() > size_t{most_digits} || *exponent < -most_digits || *exponent > most_digits)
        throw InputError("the difficulty {} is past the limit of {} digits", quote(text), most_digits);

    Decimal decimal;
    const size_t point = mantissa.find('.');
    for (size_t i = 0; i < mantissa.size(); ++i) {
        if (i != point) decimal.numerator = decimal.numerator * 10U + static_cast<u32>(mantissa[i] - '0');
        if (i > point) decimal.denominator *= 10U;
    }
    for (int i = std::abs(*exponent); i > 0; --i) (*exponent > 0 ? decimal.numerator : decimal.denominator) *= 10U;
    return decimal;
}

}  // namespace

Target Target::from_hex(std::string_view text) {
    // A pool at difficulty 1 sends 2^256, which means the same as 2^256 - 1.
    return clamped_target(parse_positive(text, "the target", true));
}

Target Target::from_decimal(std::string_view text) {
    return clamped_target(parse_positive(text, "the target", false));
}

/// A pool gives a difficulty with every share, and this is a hundred times quicker than dividing Wides.
Target Target::from_difficulty(u64 difficulty, Dividend dividend) {
    if (difficulty == 0) throw InputError("the difficulty is zero");
    const std::array<u64, 5> words = words_of(dividend);
    if (words[0] >= difficulty) return {};
    Hash256 bytes{};
    __uint128_t rest = words[0];
    for (size_t i = 1; i < words.size(); ++i) {
        rest = (rest << 64) | words[i];
        store(&bytes[8 * (i - 1)], __builtin_bswap64(static_cast<u64>(rest / difficulty)));
        rest %= difficulty;
    }
    return Target(bytes);
}

Target Target::from_difficulty(std::string_view difficulty, Dividend dividend) {
    if (const std::optional<u64> small = read_number<u64>(difficulty)) return from_difficulty(*small, dividend);
    return clamped_target(number_of(dividend) /
                          parse_positive(difficulty, "the difficulty", has_hex_prefix(difficulty)));
}

Target Target::from_fractional_difficulty(std::string_view difficulty, Dividend dividend) {
    const Decimal decimal = parse_decimal(difficulty);
    const Wide boundary = number_of(dividend) * decimal.denominator / decimal.numerator;
    if (boundary == 0) throw InputError("the difficulty {} is too large for any hash to meet", quote(difficulty));
    return clamped_target(boundary);
}

Target Target::from_stratum_difficulty(double difficulty) {
    return scaled_target(Dividend::stratum, difficulty);
}

Target Target::from_kaspa_difficulty(double difficulty) {
    return scaled_target(Dividend::kaspa, difficulty);
}

Target Target::from_compact_hex(std::string_view text) {
    const size_t digits = hex_digits(text, "the block's bits").size();
    if (digits != 8) throw InputError("the block's bits must have 8 hex digits, not {}", digits);
    const u64 bits = parse_hex_number(text, "the block's bits");
    const Wide boundary = (Wide(bits & 0x7fffff) << (8 * std::min<u64>(bits >> 24, 64))) >> 24;
    if ((bits & 0x800000) != 0 || boundary == 0 || boundary >= two_to_256)
        throw InputError("the block's bits {} are negative, zero or past 256 bits", quote(text));
    return clamped_target(boundary);
}

Target Target::from_cryptonote_hex(std::string_view text) {
    Bytes bytes = parse_hex(text, "the target");
    const size_t width = bytes.size();
    if (width != 4 && width != 8) throw InputError("the target must have 8 or 16 hex digits, not {}", 2 * width);
    bytes.resize(8);
    u64 limit = load<u64>(bytes.data());
    if (limit == 0) throw InputError("the target is zero");
    // Going back through the pool's whole-number difficulty never admits a share that the pool would refuse.
    if (width == 4) limit = std::numeric_limits<u64>::max() / (std::numeric_limits<u32>::max() / limit);
    return clamped_target((Wide(limit) << 192) - 1);
}

bool Target::is_met_by(const Hash256& hash, std::endian order) const {
    return as_big_endian(hash, order) <= boundary_;
}

std::string Target::decimal() const {
    Wide number = 0;
    for (const u8 byte : boundary_) number = (number << 8) | byte;
    return number.str();
}

std::string Target::compact_hex() const {
    std::array<u8, 1 + sizeof(Hash256) + 2> bytes{};
    store(&bytes[1], boundary_);
    size_t first = 0;
    while (first < sizeof(Hash256) && bytes[first] == 0 && bytes[first + 1] < 0x80) ++first;
    return fmt::format("{:02x}{}", 1 + sizeof(Hash256) - first, to_hex(ByteView(bytes).subspan(first, 3)));
}

u64 Target::top64() const {
    return __builtin_bswap64(load<u64>(boundary_.data()));
}

double Target::difficulty() const {
    double boundary = 0;
    for (const u8 byte : boundary_) boundary = boundary * 256 + byte;
    return std::ldexp(1.0, 256) / (boundary + 1);
}

Hash256 as_big_endian(Hash256 hash, std::endian order) {
    if (order == std::endian::little) std::ranges::reverse(hash);
    return hash;
}

double difficulty_reached(const Hash256& hash, std::endian order) {
    return Target(as_big_endian(hash, order)).difficulty();
}

}  // namespace adit
