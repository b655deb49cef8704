#include "net/tls_identity.hpp"

#include <openssl/err.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "net/tls.hpp"

namespace adit::net {

TlsIdentity::TlsIdentity(const std::string& certificate_file, const std::string& key_file)
    : context_(SSL_CTX_new(TLS_server_method()), SSL_CTX_free) {
    if (!context_) throw std::bad_alloc();
    configure_context(context(), {.verify = false});
    // OpenSSL would ask on the terminal for the passphrase of a key.
    SSL_CTX_set_default_passwd_cb(context(), [](char*, int, int, void*) { return 0; });

    const bool has_certificate = SSL_CTX_use_certificate_chain_file(context(), certificate_file.c_str()) == 1;
    const bool has_key = SSL_CTX_use_PrivateKey_file(context(), key_file.c_str(), SSL_FILETYPE_PEM) == 1 &&
                         SSL_CTX_check_private_key(context()) == 1;
    ERR_clear_error();
    if (!has_certificate) throw InputError("cannot read a PEM certificate from {}", quote(certificate_file));
    if (!has_key)
        throw InputError("cannot read the certificate's key from {}; it must be PEM, and have no passphrase",
                         quote(key_file));
    fingerprint_ = to_hex(fingerprint_of(SSL_CTX_get0_certificate(context())));
}

}  // namespace adit::net
