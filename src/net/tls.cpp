#include "net/tls.hpp"

#include <filesystem>
#include <memory>

#include <openssl/err.h>
#include <openssl/x509v3.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "os/authorities.hpp"
#include "os/process.hpp"

namespace adit::net {
namespace {

std::optional<Hash256> fingerprint_from_base64(std::string text) {
    // 32 bytes are 43 digits and one sign of padding, which some tools leave out.
    if (text.size() == 43) text += '=';
    std::array<u8, 33> bytes{};
    if (text.size() != 44 || text.find('=') != 43 || EVP_DecodeBlock(bytes.data(), bytes_of(text).data(), 44) != 33)
        return std::nullopt;
    return load<Hash256>(bytes.data());
}

os::Certificate der_of(const X509* certificate) {
    os::Certificate bytes(std::max(i2d_X509(certificate, nullptr), 0));
    if (u8* end = bytes.data()) i2d_X509(certificate, &end);
    return bytes;
}

/// OpenSSL's own check, which also trusts the root that the system's store has for this chain.
int verify_with_system_store(X509_STORE_CTX* check, void*) {
    std::vector<os::Certificate> chain{der_of(X509_STORE_CTX_get0_cert(check))};
    const STACK_OF(X509)* const others = X509_STORE_CTX_get0_untrusted(check);
    for (int i = 0; i < sk_X509_num(others); ++i) chain.push_back(der_of(sk_X509_value(others, i)));
    if (const std::optional<os::Certificate> der = os::trusted_root_of(chain)) {
        const u8* start = der->data();
        const std::unique_ptr<X509, decltype(&X509_free)> root(d2i_X509(nullptr, &start, static_cast<int>(der->size())),
                                                               X509_free);
        if (root) X509_STORE_add_cert(X509_STORE_CTX_get0_store(check), root.get());
    }
    return X509_verify_cert(check);
}

/// An OpenSSL that is linked in does not know where this system keeps its certificates. The two variables replace the
/// file and the folder, as they do in any OpenSSL, and the first replaces the store of Windows too.
void trust_system_authorities(SSL_CTX* context) {
    SSL_CTX_set_default_verify_paths(context);
    const bool is_file_replaced = os::environment(X509_get_default_cert_file_env()).has_value();
    if (!is_file_replaced) SSL_CTX_set_cert_verify_callback(context, verify_with_system_store, nullptr);
    if (std::error_code ignored; std::filesystem::exists(X509_get_default_cert_file(), ignored)) return;
    if (!is_file_replaced) {
        for (const std::string& file : os::certificate_files())
            if (SSL_CTX_load_verify_file(context, file.c_str()) == 1) break;
    }
    if (!os::environment(X509_get_default_cert_dir_env()))
        for (const std::string& folder : os::certificate_folders()) SSL_CTX_load_verify_dir(context, folder.c_str());
    ERR_clear_error();
}

}  // namespace

Hash256 parse_fingerprint(std::string_view text) {
    constexpr std::string_view tag = "sha256:";
    const bool is_tagged = lower_case(text).starts_with(tag);
    std::string digits(text.substr(is_tagged ? tag.size() : 0));
    if (const auto pin = is_tagged ? fingerprint_from_base64(digits) : std::nullopt) return *pin;
    std::erase(digits, ':');
    try {
        return parse_hash(digits, "the fingerprint");
    } catch (const InputError&) {
        throw InputError("the fingerprint {} is neither 64 hex digits nor SHA256: and 44 of base64", quote(text));
    }
}

void configure_context(SSL_CTX* context, const TlsSettings& settings) {
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    // The verdict on the certificate is given once, so no later handshake may bring another.
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
    if (!settings.verify || settings.has_own_pin()) return;
    if (settings.ca_file.empty()) {
        trust_system_authorities(context);
    } else if (SSL_CTX_load_verify_file(context, settings.ca_file.c_str()) != 1) {
        ERR_clear_error();
        throw Error("cannot read certificates from {}", quote(settings.ca_file));
    }
}

void configure_handshake(SSL* ssl, const Address& address, const TlsSettings& settings) {
    // OpenSSL still checks the chain and the name in this mode. It only leaves the refusal to check_certificate().
    SSL_set_verify(ssl, SSL_VERIFY_NONE, nullptr);
    SSL_set_hostflags(ssl, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    std::string name = address.host.substr(0, address.host.find('%'));
    if (name.ends_with('.')) name.pop_back();
    // An empty name would turn the check off, and a leading dot would match any subdomain.
    if (name.empty() || name.starts_with('.') || SSL_set1_host(ssl, name.c_str()) != 1)
        throw Error("no certificate can be checked against the name {}", quote(address.host));
    if (settings.sni && !address.is_numeric()) SSL_set_tlsext_host_name(ssl, name.c_str());
}

Hash256 fingerprint_of(const X509* certificate) {
    Hash256 digest{};
    if (!certificate || X509_digest(certificate, EVP_sha256(), digest.data(), nullptr) != 1)
        throw Error("the server showed no TLS certificate");
    return digest;
}

std::string check_certificate(const SSL* ssl, const TlsSettings& settings) {
    const Hash256 digest = fingerprint_of(SSL_get0_peer_certificate(ssl));
    std::string fingerprint = to_hex(digest);
    if (digest == settings.pin) return fingerprint;
    if (settings.has_own_pin() || (settings.pin && !settings.verify))
        throw Error("the TLS certificate is not the pinned one: its fingerprint is {}, and --tls-fingerprint has {}",
                    fingerprint, to_hex(*settings.pin));
    if (const long result = SSL_get_verify_result(ssl); settings.verify && result != X509_V_OK) {
        const bool is_about_time = result == X509_V_ERR_CERT_HAS_EXPIRED || result == X509_V_ERR_CERT_NOT_YET_VALID;
        throw Error(
            "the TLS certificate is not trusted ({}{}); if the pool confirms its fingerprint, pin it with "
            "--tls-fingerprint {}",
            X509_verify_cert_error_string(result), is_about_time ? "; is this machine's clock right?" : "",
            fingerprint);
    }
    return fingerprint;
}

}  // namespace adit::net
