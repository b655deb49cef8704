#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace adit::net {

struct Address {
    std::string host;  ///< A name, or an IP address without brackets.
    u16 port = 0;

    /// "host:port", with an IPv6 address in brackets.
    std::string text() const;

    /// Whether the host is an IP address rather than a name.
    bool is_numeric() const;

    bool is_loopback() const;

    bool operator==(const Address&) const = default;
};

/// Reads `host:port` or `[IPv6]:port`; the port may be left out if there is a default. Port 0 passes, since to a
/// listener it means any free port. Throws an InputError that shows the right form.
Address parse_address(std::string_view text, std::optional<u16> default_port = std::nullopt);

}  // namespace adit::net
