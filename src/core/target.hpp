#pragma once

#include <bit>
#include <string_view>

#include "core/bytes.hpp"

namespace adit {

/// What a difficulty is divided into to get its target. With the first three, it counts hashes.
enum class Dividend {
    two_to_256,    ///< Ethash's rule, and most others'.
    largest_hash,  ///< 2^256 - 1: CryptoNote's.
    curve_order,   ///< The order of secp256k1: Ergo's.
    stratum,       ///< 0xffff * 2^208: EthereumStratum/1.0.0's, where 1 stands for about 2^32 hashes.
    kawpow,        ///< 0xff * 2^216: that of Ravencoin's pools.
    kaspa,         ///< 2^224: that of Kaspa's stratum, which Karlsen's pools follow.
};

/// The bound on the hashes that solve a job, as its chain states it. Whether the bound itself passes is for the
/// algorithm to say. The factories divide exactly, and throw InputError on a value that is not valid.
class Target {
public:
    /// The target that every hash meets.
    Target() { boundary_.fill(0xff); }
    explicit Target(const Hash256& big_endian_boundary) : boundary_(big_endian_boundary) {}

    /// A big-endian hex number of any width.
    static Target from_hex(std::string_view text);

    /// A whole number in decimal digits.
    static Target from_decimal(std::string_view text);

    /// min(dividend / difficulty, 2^256 - 1).
    static Target from_difficulty(u64 difficulty, Dividend dividend = Dividend::two_to_256);
    /// The same for a difficulty of up to 256 bits, in decimal or after 0x in hex.
    static Target from_difficulty(std::string_view difficulty, Dividend dividend = Dividend::two_to_256);

    /// The same by the rule of a CryptoNote chain.
    template <class Difficulty>
    static Target from_cryptonote_difficulty(const Difficulty& difficulty) {
        return from_difficulty(difficulty, Dividend::largest_hash);
    }

    /// The same for a difficulty such as "0.25" or "5e-8", of up to 100 digits.
    static Target from_fractional_difficulty(std::string_view difficulty, Dividend dividend);

    static Target from_stratum_difficulty(double difficulty);
    static Target from_kaspa_difficulty(double difficulty);

    /// Bitcoin's form, called bits, in 8 hex digits: a length in bytes, a sign, and the leading 23 bits.
    static Target from_compact_hex(std::string_view text);

    /// A CryptoNote pool's target: 8 or 16 hex digits, little-endian.
    static Target from_cryptonote_hex(std::string_view text);

    /// Compares all 256 bits. `order` says how the hash is read as a number. The bound itself passes, so a share is
    /// judged with Algorithm::meets().
    bool is_met_by(const Hash256& hash, std::endian order) const;

    const Hash256& boundary() const { return boundary_; }

    /// As from_decimal() reads it.
    std::string decimal() const;

    /// As from_compact_hex() reads it, rounded down.
    std::string compact_hex() const;

    /// A device keeps the hashes whose top 64 bits are less than or equal to these.
    u64 top64() const;

    /// The hashes that one solution takes on average.
    double difficulty() const;

    bool operator==(const Target&) const = default;

private:
    Hash256 boundary_;
};

/// A hash that is read as a number in `order`, with its most significant byte first.
Hash256 as_big_endian(Hash256 hash, std::endian order);

/// The difficulty of the hardest target that `hash` meets.
double difficulty_reached(const Hash256& hash, std::endian order);

}  // namespace adit
