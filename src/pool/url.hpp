#pragma once

#include <string>
#include <string_view>

#include "pool/settings.hpp"

namespace adit::pool {

/// Reads `[scheme://][user[.worker][:password]@]host[:port][/path]` into `pool`, and leaves alone what the URL does not
/// mention. That is ethminer's -P grammar, of which the -o forms of XMRig, xmr-stak and ccminer are a part.
///
/// The scheme sets `protocol` and may turn TLS on. The port defaults to 3333, or for HTTP to 80 or 443. `-P exit` is
/// the caller's to handle. Throws an InputError, which never holds the password.
void apply_url(std::string_view url, PoolSettings& pool);

/// A URL for logs and APIs: scheme, host and port, with no login.
std::string display_url(const PoolSettings& pool);

/// Reads a SOCKS5 proxy's address, `[socks5://]host[:port]`. Throws InputError.
net::Address parse_proxy(std::string_view text);

/// The USER:PASS@ that the same text may have before its host. An error does not repeat it.
std::optional<net::Login> parse_proxy_login(std::string_view text);

}  // namespace adit::pool
