#pragma once

#include <string>
#include <string_view>

namespace adit {

/// The chain's name with its colon, where the login begins with an address that holds one, as in cfx:aak2... It is part
/// of the wallet, and starts no password.
std::string_view address_prefix(std::string_view login);

/// What follows the wallet and the worker in a login, from its colon or slash on. Pools have people put a password or
/// an e-mail address there.
std::string_view private_part(std::string_view login);

/// `login` with stars for its private part.
std::string public_login(std::string_view login);

/// Whether `login` begins with a help page's stand-in for a wallet, such as YOUR_WALLET or <address>.
bool is_placeholder(std::string_view login);

/// Whether it begins with one such word alone, in capitals: WALLET.
bool is_bare_placeholder(std::string_view login);

}  // namespace adit
