#pragma once

#include "config/config_node.hpp"

namespace adit::config {

/// Accounts for every key that has had no effect: one note lists XMRig's, and each unknown or repeated one gets its
/// own. Throws InputError for one whose loss could cost money, a secret or a card.
std::vector<std::string> account_for_keys(const JsonText& file, const KeyRecord& record);

}  // namespace adit::config
