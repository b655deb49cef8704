#pragma once

// Private to this layer: it brings in OpenSSL.

#include <openssl/ssl.h>

#include "net/address.hpp"
#include "net/tls_settings.hpp"

namespace adit::net {

/// Sets the versions and the authorities. Throws an Error if those cannot be read.
void configure_context(SSL_CTX* context, const TlsSettings& settings);

/// Sets the name to send and the name to expect.
void configure_handshake(SSL* ssl, const Address& address, const TlsSettings& settings);

/// Throws an Error for null.
Hash256 fingerprint_of(const X509* certificate);

/// Judges the certificate of a finished handshake, before anything is sent. Returns its fingerprint in hex, or throws
/// an Error that gives the cause, the fingerprint and the way to pin it.
std::string check_certificate(const SSL* ssl, const TlsSettings& settings);

}  // namespace adit::net
