#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace adit::net {

/// How a client secures a connection. Versions below TLS 1.2 are refused.
struct TlsSettings {
    bool enabled = false;
    bool verify = true;             ///< Check the chain and the name.
    bool sni = true;                ///< Send the host's name in the handshake. An IP address is never sent.
    std::optional<Hash256> pin;     ///< SHA-256 of the one certificate to accept, in place of the chain check.
    std::string ca_file;            ///< Authorities to trust in place of the system's, which heed SSL_CERT_FILE.
    bool is_pin_inherited = false;  ///< It is another server's, so a certificate that passes the check will do too.

    bool has_own_pin() const { return pin && !is_pin_inherited; }
};

/// Reads a pin: 64 hex digits, with or without colons, or `SHA256:` and base64. Throws InputError.
Hash256 parse_fingerprint(std::string_view text);

}  // namespace adit::net
