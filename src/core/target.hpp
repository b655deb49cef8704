#pragma once

#include <bit>
#include <string_view>

#include "core/bytes.hpp"

namespace adit {

/// The largest hash that solves a job. The factories divide exactly, and throw InputError on a value that is not valid.
class Target {
public:
    /// The target that every hash meets.
    Target() { boundary_.fill(0xff); }
    explicit Target(const Hash256& big_endian_boundary) : boundary_(big_endian_boundary) {}

    /// A big-endian hex number of any width.
    static Target from_hex(std::string_view text);

    /// min(2^256 / difficulty, 2^256 - 1): Ethash's rule, with the difficulty in hashes.
    static Target from_difficulty(u64 difficulty);
    /// The same for a difficulty of up to 256 bits, in decimal or after 0x in hex.
    static Target from_difficulty(std::string_view difficulty);

    /// (2^256 - 1) / difficulty: the rule of a CryptoNote chain. The text is as above.
    static Target from_cryptonote_difficulty(u64 difficulty);
    static Target from_cryptonote_difficulty(std::string_view difficulty);

    /// 0xffff * 2^208 / difficulty: EthereumStratum/1.0.0's rule, where 1 stands for about 2^32 hashes.
    static Target from_stratum_difficulty(double difficulty);

    /// A CryptoNote pool's target: 8 or 16 hex digits, little-endian.
    static Target from_cryptonote_hex(std::string_view text);

    /// Compares all 256 bits. `order` says how the algorithm reads its hash as a number.
    bool is_met_by(const Hash256& hash, std::endian order) const;

    const Hash256& boundary() const { return boundary_; }

    /// A device keeps the hashes whose top 64 bits are less than or equal to these.
    u64 top64() const;

    /// The hashes that one solution takes on average.
    double difficulty() const;

    bool operator==(const Target&) const = default;

private:
    Hash256 boundary_;
};

/// The difficulty of the hardest target that `hash` meets.
double difficulty_reached(Hash256 hash, std::endian order);

}  // namespace adit
