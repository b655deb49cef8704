#pragma once

#include <string>
#include <string_view>

namespace adit::pool {

/// `text` with stars for the password, be it raw or escaped: pools echo requests in their errors. One of under three
/// bytes, such as the customary `x`, is no secret and would blot out ordinary words, so it stays.
std::string hide_password(std::string_view text, std::string_view password);

}  // namespace adit::pool
