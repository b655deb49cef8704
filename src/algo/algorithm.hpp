#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "algo/cryptonight/variant.hpp"
#include "algo/ethash/epoch.hpp"
#include "algo/kawpow/parameters.hpp"
#include "core/target.hpp"

namespace adit {

enum class Family { ethash, kawpow, cryptonight };

/// A row of data. The rows are static, so a pointer or reference to one never dangles.
struct Algorithm {
    std::string_view name;
    std::variant<ethash::Parameters, kawpow::Parameters, cryptonight::Variant> parameters;  ///< In Family's order.

    Family family() const { return static_cast<Family>(parameters.index()); }
    bool has_dataset() const { return family() != Family::cryptonight; }

    /// Each of these is for the families that have it.
    const ethash::Parameters& dataset() const;
    const kawpow::Parameters& kawpow() const { return std::get<kawpow::Parameters>(parameters); }
    const cryptonight::Variant& variant() const { return std::get<cryptonight::Variant>(parameters); }

    /// Whether the height selects a program, so that nothing can be hashed without it.
    bool needs_height() const;

    /// How a hash is read as a number.
    std::endian hash_order() const { return has_dataset() ? std::endian::big : std::endian::little; }

    /// The target of a difficulty in hashes, by the rule of this family's chains. It is a number or Target's text.
    template <class Difficulty>
    Target target_for(const Difficulty& difficulty) const {
        return has_dataset() ? Target::from_difficulty(difficulty) : Target::from_cryptonote_difficulty(difficulty);
    }
};

std::span<const Algorithm> algorithms();

/// Takes a name or an alias in any letter case. Throws an InputError that says what the user may have meant, also for
/// a name that only a job can settle (see AlgorithmChoice).
const Algorithm& find_algorithm(std::string_view name);

}  // namespace adit
