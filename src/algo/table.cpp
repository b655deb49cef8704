#include "algo/table.hpp"

#include <fmt/core.h>

#include "algo/family.hpp"

namespace adit {

std::string TableKey::label() const {
    const Tables tables = rules_of(maker).common_facts().tables;
    if (bytes == 0 || tables == Tables::one_for_good) return {};
    return fmt::format("{} {}", tables == Tables::by_height ? "height" : "epoch", number);
}

std::string TableKey::describe(std::string_view thing) const {
    const std::string owner = label();
    return fmt::format("the {}{}{}", thing, owner.empty() ? "" : " of ", owner);
}

}  // namespace adit
