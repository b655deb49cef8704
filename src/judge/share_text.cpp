#include "judge/share_text.hpp"

#include <algorithm>
#include <charconv>

#include <boost/multiprecision/cpp_int.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace adit::judge {
namespace {

/// Room for 2^256 times the largest power of ten of a Decimal, and for the largest compact target.
using Number = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<
    2048, 2048, boost::multiprecision::unsigned_magnitude, boost::multiprecision::unchecked>>;

struct Decimal {
    Number numerator = 0;
    Number denominator = 1;
};

template <class T>
std::optional<T> whole_number(std::string_view text) {
    T number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

bool has_hex_prefix(std::string_view text) {
    return text.starts_with("0x") || text.starts_with("0X");
}

/// As "0.25" or "5e-8", exactly.
Decimal parse_decimal(std::string_view text) {
    constexpr int most_digits = 100;
    const std::string_view mantissa = text.substr(0, text.find_first_of("eE"));
    std::string_view power = mantissa.size() < text.size() ? text.substr(mantissa.size() + 1) : "0";
    if (power.starts_with('+')) power.remove_prefix(1);
    const std::optional<int> exponent = whole_number<int>(power);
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

Target target_at(const Number& number) {
    if ((number >> 256) != 0) return {};
    Hash256 boundary{};
    export_bits(number, boundary.rbegin(), 8, false);
    return Target(boundary);
}

/// The target of difficulty 1.
Number unit_named(const Algorithm& algorithm, std::string_view text) {
    const std::string name = lower_case(text);
    if (name == "stratum") return Number(0xffff) << 208;
    if (name == "kawpow") return Number(0xff) << 216;
    if (name == "kaspa") return Number(1) << 224;
    if (name != "hashes") throw InputError("the unit must be hashes, stratum, kawpow or kaspa, not {}", quote(text));
    if (algorithm.facts().dividend == Dividend::two_to_256) return Number(1) << 256;
    const Target dividend = algorithm.target_for(u64{1});
    Number number = 0;
    for (const u8 byte : dividend.boundary()) number = (number << 8) | byte;
    return number;
}

Target target_of_hashes(const Algorithm& algorithm, std::string_view difficulty) {
    const std::optional<u64> small = whole_number<u64>(difficulty);
    return small ? algorithm.target_for(*small) : algorithm.target_for(difficulty);
}

Target target_of_difficulty(const Algorithm& algorithm, std::string_view difficulty, OptionalText unit) {
    // Read as hashes, a difficulty that was meant in another unit would let nearly every share pass.
    if (!unit && difficulty.find('.') != std::string_view::npos)
        throw InputError("the difficulty must be a positive whole number unless its unit is named, not {}",
                         quote(difficulty));
    if (!unit || (has_hex_prefix(difficulty) && lower_case(*unit) == "hashes"))
        return target_of_hashes(algorithm, difficulty);
    const Decimal decimal = parse_decimal(difficulty);
    const Number boundary = unit_named(algorithm, *unit) * decimal.denominator / decimal.numerator;
    if (boundary == 0) throw InputError("the difficulty {} is too large for any hash to meet", quote(difficulty));
    return target_at(boundary);
}

Target parse_target(const Algorithm& algorithm, std::string_view text) {
    const size_t digits = hex_digits(text, "target").size();
    if (algorithm.input() != Input::blob || digits == 64) return Target(parse_hash(text, "target"));
    if (digits != 8 && digits != 16) throw InputError("target must have 8, 16 or 64 hex digits, not {}", digits);
    return Target::from_cryptonote_hex(text);
}

/// Bitcoin's compact form: a length in bytes, a sign, and the leading 23 bits.
Target parse_bits(std::string_view text) {
    const size_t digits = hex_digits(text, "the block's bits").size();
    if (digits != 8) throw InputError("the block's bits must have 8 hex digits, not {}", digits);
    const u64 bits = parse_hex_number(text, "the block's bits");
    const u64 length = bits >> 24;
    const Number boundary = (Number(bits & 0x7fffff) << (8 * std::min<u64>(length, 64))) >> 24;
    if ((bits & 0x800000) != 0 || boundary == 0 || (boundary >> 256) != 0)
        throw InputError("the block's bits {} are negative, zero or past 256 bits", quote(text));
    return target_at(boundary);
}

std::optional<Target> block_target_of(const Algorithm& algorithm, const TermsText& terms) {
    const std::array forms{terms.block_difficulty, terms.block_target, terms.block_bits};
    if (std::ranges::count_if(forms, [](const OptionalText& form) { return form.has_value(); }) > 1)
        throw InputError("give only one of the block's difficulty, target and bits");
    if (terms.block_target) return Target(parse_hash(*terms.block_target, "the block's target"));
    if (terms.block_bits) return parse_bits(*terms.block_bits);
    if (!terms.block_difficulty) return std::nullopt;
    try {
        return target_of_hashes(algorithm, *terms.block_difficulty);
    } catch (const InputError& error) {
        throw InputError("of the block, {}", error.what());
    }
}

void put_nonce(const Algorithm& algorithm, std::string_view nonce, Bytes& input) {
    const Facts& facts = algorithm.facts();
    Bytes bytes = parse_hex(nonce, "nonce");
    if (bytes.size() * 8 != facts.nonce_bits)
        throw InputError("a nonce of {} must have {} hex digits, not {}", algorithm.name, facts.nonce_bits / 4,
                         2 * bytes.size());
    if (input.size() < facts.nonce_offset + bytes.size())
        throw InputError("the input has {} bytes, too few for a nonce at byte {}", input.size(), facts.nonce_offset);
    // A blob's nonce is sent as its bytes, and a header's as a number.
    if (facts.input == Input::header && facts.nonce_order == std::endian::little) std::ranges::reverse(bytes);
    std::ranges::copy(bytes, &input[facts.nonce_offset]);
}

}  // namespace

u64 parse_height(std::string_view text) {
    if (has_hex_prefix(text)) return parse_hex_number(text, "height");
    try {
        return parse_u64(text);
    } catch (const InputError& error) {
        throw InputError("height: {}", error.what());
    }
}

Attempt parse_attempt(const Algorithm& algorithm, std::string_view input, OptionalText nonce,
                      std::optional<u64> height) {
    Bytes bytes = parse_hex(input, "input");
    if (algorithm.facts().nonce_comes_apart) {
        if (!nonce) throw InputError("nonce is missing");
        return Attempt::from_input(algorithm, bytes, parse_hex_number(*nonce, "nonce"), height);
    }
    if (nonce && nonce != "0") put_nonce(algorithm, *nonce, bytes);
    return Attempt::from_input(algorithm, bytes, 0, height);
}

Submission submission_under(const TermsText& terms, Attempt attempt, const Answer& answer) {
    const Algorithm& algorithm = *attempt.work.algorithm;
    if (terms.difficulty.has_value() == terms.target.has_value())
        throw InputError("a share needs either a difficulty or a target{}", terms.target ? ", not both" : "");
    Submission share{.attempt = std::move(attempt),
                     .answer = answer,
                     .target = terms.target ? parse_target(algorithm, *terms.target)
                                            : target_of_difficulty(algorithm, *terms.difficulty, terms.unit),
                     .block_target = block_target_of(algorithm, terms)};
    if (terms.unit) share.hashes_per_unit = target_at(unit_named(algorithm, *terms.unit)).difficulty();
    // On a small chain a block can be easier than a share, and its finder must not be refused.
    if (share.block_target && share.block_target->boundary() > share.target.boundary())
        share.target = *share.block_target;
    return share;
}

}  // namespace adit::judge
