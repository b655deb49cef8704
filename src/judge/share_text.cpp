#include "judge/share_text.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace adit::judge {
namespace {

Dividend unit_named(const Algorithm& algorithm, std::string_view text) {
    const std::string name = lower_case(text);
    if (name == "hashes") return algorithm.facts().dividend;
    if (name == "stratum") return Dividend::stratum;
    if (name == "kawpow") return Dividend::kawpow;
    if (name == "kaspa") return Dividend::kaspa;
    throw InputError("the unit must be hashes, stratum, kawpow or kaspa, not {}", quote(text));
}

Target target_of_difficulty(const Algorithm& algorithm, std::string_view difficulty, OptionalText unit) {
    // Read as hashes, a difficulty that was meant in another unit would let nearly every share pass.
    if (!unit && difficulty.find('.') != std::string_view::npos)
        throw InputError("the difficulty must be a positive whole number unless its unit is named, not {}",
                         quote(difficulty));
    if (!unit || (has_hex_prefix(difficulty) && lower_case(*unit) == "hashes")) return algorithm.target_for(difficulty);
    return Target::from_fractional_difficulty(difficulty, unit_named(algorithm, *unit));
}

Target parse_target(const Algorithm& algorithm, std::string_view text) {
    const size_t digits = hex_digits(text, "target").size();
    if (algorithm.input() != Input::blob || digits == 64) return Target(parse_hash(text, "target"));
    if (digits != 8 && digits != 16) throw InputError("target must have 8, 16 or 64 hex digits, not {}", digits);
    return Target::from_cryptonote_hex(text);
}

std::optional<Target> block_target_of(const Algorithm& algorithm, const TermsText& terms) {
    const std::array forms{terms.block_difficulty, terms.block_target, terms.block_bits};
    if (std::ranges::count_if(forms, [](const OptionalText& form) { return form.has_value(); }) > 1)
        throw InputError("give only one of the block's difficulty, target and bits");
    if (terms.block_target) return Target(parse_hash(*terms.block_target, "the block's target"));
    if (terms.block_bits) return Target::from_compact_hex(*terms.block_bits);
    if (!terms.block_difficulty) return std::nullopt;
    try {
        return algorithm.target_for(*terms.block_difficulty);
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
    if (terms.unit) share.hashes_per_unit = Target::from_difficulty(1, unit_named(algorithm, *terms.unit)).difficulty();
    // On a small chain a block can be easier than a share, and its finder must not be refused.
    if (share.block_target && share.block_target->boundary() > share.target.boundary())
        share.target = *share.block_target;
    return share;
}

}  // namespace adit::judge
