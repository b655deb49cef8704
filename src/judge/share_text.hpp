#pragma once

#include <optional>
#include <string_view>

#include "judge/judge.hpp"

// Reads the values of a share as pools hold them, for the C interface and `adit verify`. A bad one is an InputError.
namespace adit::judge {

using OptionalText = std::optional<std::string_view>;

/// What a share is measured against: one of `difficulty` and `target`, and at most one of the block's three.
struct TermsText {
    OptionalText difficulty;
    OptionalText unit;  ///< Without it the difficulty is a whole number of hashes.
    OptionalText target;
    OptionalText block_difficulty;
    OptionalText block_target;
    OptionalText block_bits;
};

/// In decimal, or after 0x in hex.
u64 parse_height(std::string_view text);

/// `nonce` is hex as miners send it. Where the input has a place for it, none or "0" leaves the input as it is.
Attempt parse_attempt(const Algorithm& algorithm, std::string_view input, OptionalText nonce,
                      std::optional<u64> height);

Submission submission_under(const TermsText& terms, Attempt attempt, const Answer& answer);

}  // namespace adit::judge
