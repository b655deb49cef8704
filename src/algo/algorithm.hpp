#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "algo/autolykos/parameters.hpp"
#include "algo/cryptonight/variant.hpp"
#include "algo/ethash/parameters.hpp"
#include "algo/family.hpp"
#include "algo/fishhash/parameters.hpp"
#include "algo/octopus/parameters.hpp"
#include "algo/progpow/parameters.hpp"
#include "core/target.hpp"

namespace adit {

/// One hash at an algorithm's real size, in hex, as another implementation computed it.
struct KnownAnswer {
    u64 height = 0;
    u64 nonce = 0;  ///< Where it comes apart from the input.
    std::string_view input;
    std::string_view mix;
    std::string_view hash;
};

/// A row of data. The rows are static, so a pointer or reference to one never dangles.
struct Algorithm {
    std::string_view name;
    /// In Family's order.
    std::variant<ethash::Parameters, progpow::Parameters, cryptonight::Variant, fishhash::Parameters,
                 autolykos::Parameters, octopus::Parameters>
        parameters;
    KnownAnswer known_answer;
    u32 block_seconds = 60;        ///< About how long its chains take for a block.
    bool is_widely_mined = false;  ///< A report of the self-test measures these.
    u64 todays_height = 0;         ///< About where its largest chain was at the end of 2026, if the height matters.
    std::string_view dialect;      ///< The name of its pools' dialect, where that is not the family's usual one.

    /// Only the tables of families ask this, and those who compare two algorithms.
    Family family() const { return static_cast<Family>(parameters.index()); }
    const FamilyRules& rules() const { return rules_of(family()); }

    /// Each of these is for its own family.
    const ethash::Parameters& ethash() const { return std::get<ethash::Parameters>(parameters); }
    const progpow::Parameters& progpow() const { return std::get<progpow::Parameters>(parameters); }
    const cryptonight::Variant& variant() const { return std::get<cryptonight::Variant>(parameters); }
    const fishhash::Parameters& fishhash() const { return std::get<fishhash::Parameters>(parameters); }
    const autolykos::Parameters& autolykos() const { return std::get<autolykos::Parameters>(parameters); }
    const octopus::Parameters& octopus() const { return std::get<octopus::Parameters>(parameters); }

    const Facts& facts() const { return rules().facts_of(*this); }
    Input input() const { return facts().input; }
    u32 nonce_bits() const { return facts().nonce_bits; }
    bool has_mix() const { return facts().has_mix; }
    std::endian hash_order() const { return facts().hash_order; }
    bool has_table() const { return facts().tables != Tables::none; }
    bool table_changes() const { return has_table() && facts().tables != Tables::one_for_good; }
    u64 program_period() const { return rules().program_period(*this); }

    /// Whether nothing can be hashed without the height: it selects a program, or a table that no seed hash names.
    bool needs_height() const { return program_period() != 0 || (table_changes() && !facts().has_seed_hash); }

    /// As in FamilyRules.
    TableKey table_at(u64 height) const { return rules().table_at(*this, height); }
    std::optional<TableKey> table_with_seed(const Hash256& seed) const { return rules().table_with_seed(*this, seed); }

    /// Whether `seed` is the seed hash of the table at `height`.
    bool has_seed_at(u64 height, const Hash256& seed) const;

    /// The target of a difficulty in hashes, by the rule of its chains. It is a number or Target's text.
    template <class Difficulty>
    Target target_for(const Difficulty& difficulty) const {
        return Target::from_difficulty(difficulty, facts().dividend);
    }

    /// Whether `hash` solves a job with this target, by the rule of its chains.
    bool meets(const Hash256& hash, const Target& target) const;
};

std::span<const Algorithm> algorithms();

/// Takes a name or an alias in any spelling. Throws an InputError that says what the user may have meant, also for
/// a name that only a job can settle (see AlgorithmChoice).
const Algorithm& find_algorithm(std::string_view name);

}  // namespace adit
