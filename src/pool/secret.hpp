#pragma once

#include <string>
#include <string_view>

#include "pool/settings.hpp"

namespace adit::pool {

/// `text` with stars for all of the pool's login but its wallet and worker, be it raw or escaped: pools echo requests
/// in their errors. A secret of under three bytes, such as the customary `x`, would blot out ordinary words, so it
/// stays where it stands alone.
std::string hide_secrets(std::string_view text, const PoolSettings& pool);

/// The worker's name, less anything in it that may be part of a password.
std::string public_worker(const PoolSettings& pool);

}  // namespace adit::pool
