#pragma once

#include <chrono>
#include <optional>

#include "algo/algorithm.hpp"

namespace adit {

/// What a coin's usual addresses look like. Pools also take account names and other coins' addresses.
struct AddressShape {
    std::string_view prefixes;  ///< Separated by blanks. With none, an address may begin with anything.
    std::string_view alphabet;  ///< Of what follows the prefix.
    size_t shortest = 0;        ///< With the prefix.
    size_t longest = shortest;
};

/// A block whose day is known, and the pace of the chain since.
struct Landmark {
    u64 height = 0;
    std::chrono::year_month_day day;
    double block_seconds = 0;
};

/// A chain that adit mines, as a row of data.
struct Coin {
    std::string_view ticker;
    std::string_view name;
    std::string_view algorithm_name;  ///< The one that it has today.
    AddressShape address;
    std::optional<Landmark> landmark;  ///< Where the size of its dataset depends on the height.

    const Algorithm& algorithm() const { return find_algorithm(algorithm_name); }

    /// An estimate of its dataset's size on that day; 0 if it has none.
    u64 table_bytes_on(std::chrono::sys_days day) const;
};

std::span<const Coin> coins();

/// By ticker or name, in any spelling. Null if there is none.
const Coin* find_coin(std::string_view name);

/// Why the wallet in `login` is plainly no address of `coin`, or if that is null of any coin of `algorithm`. Empty if
/// it may be one, or may be an account's name. The text repeats nothing of the login.
std::string doubt_about_wallet(std::string_view login, const Algorithm& algorithm, const Coin* coin);

}  // namespace adit
