#pragma once

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace adit::test {

inline void require(bool condition) {
    if (!condition) std::abort();
}

inline void require_printable(std::string_view text) {
    require(std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; }));
}

}  // namespace adit::test
