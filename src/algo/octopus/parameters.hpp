#pragma once

#include "algo/ethash/parameters.hpp"

namespace adit::octopus {

inline constexpr u32 prime = 1'032'193;  ///< The polynomial's modulus.
inline constexpr u32 group = 32;         ///< Nonces that share a polynomial.
inline constexpr u32 accesses = 32;      ///< Pages that one hash reads, each picked by one value of the polynomial.
inline constexpr u32 terms = group * accesses;
inline constexpr u32 page_items = 4;
inline constexpr u32 page_bytes = 256;

struct Parameters {
    /// Its `dataset_pages` counts pages of 256 bytes. The table's ethash::Epoch counts those of 128, so twice as many.
    ethash::Parameters dataset{
        .epoch_length = 524'288, .cache_rows = {262'144, 1'024}, .dataset_pages = {16'777'216, 65'536}};
};

}  // namespace adit::octopus
