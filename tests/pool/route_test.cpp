// The way to a pool: TLS, proxies and IPv6.

#include <cstdio>
#include <filesystem>

#include <fmt/core.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <unistd.h>

#include "pool/rig.hpp"
#include "pool/url.hpp"

namespace adit::pool {
namespace {

/// A key and its certificate, made for the occasion.
class Identity {
public:
    /// `names` is a subjectAltName. Without an issuer it signs itself, and may sign others.
    explicit Identity(const std::string& names, const Identity* issuer = nullptr, long days_left = 1)
        : key_(EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"), EVP_PKEY_free),
          certificate_(X509_new(), X509_free),
          context_(SSL_CTX_new(TLS_server_method()), SSL_CTX_free) {
        X509* certificate = certificate_.get();
        X509_set_version(certificate, X509_VERSION_3);
        X509_gmtime_adj(X509_getm_notBefore(certificate), -7L * 86'400);
        X509_gmtime_adj(X509_getm_notAfter(certificate), days_left * 86'400);
        const std::string subject = "test " + names;
        X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "O", MBSTRING_ASC, bytes_of(subject).data(), -1,
                                   -1, 0);
        X509_set_issuer_name(certificate, X509_get_subject_name((issuer ? issuer : this)->certificate_.get()));
        X509_set_pubkey(certificate, key_.get());
        extend(NID_subject_alt_name, names.c_str());
        if (!issuer) extend(NID_basic_constraints, "critical,CA:TRUE");
        X509_sign(certificate, (issuer ? issuer : this)->key_.get(), nullptr);
        SSL_CTX_use_certificate(context_.get(), certificate);
        SSL_CTX_use_PrivateKey(context_.get(), key_.get());
    }

    SSL_CTX* context() const { return context_.get(); }

    Hash256 fingerprint() const {
        u8* der = nullptr;
        const int size = i2d_X509(certificate_.get(), &der);
        Hash256 digest{};
        EVP_Digest(der, size, digest.data(), nullptr, EVP_sha256(), nullptr);
        OPENSSL_free(der);
        return digest;
    }

    void save(const std::string& path) const {
        const std::unique_ptr<BIO, int (*)(BIO*)> file(BIO_new_file(path.c_str(), "w"), BIO_free);
        PEM_write_bio_X509(file.get(), certificate_.get());
    }

private:
    void extend(int nid, const char* value) {
        X509_EXTENSION* extension = X509V3_EXT_conf_nid(nullptr, nullptr, nid, value);
        X509_add_ext(certificate_.get(), extension, -1);
        X509_EXTENSION_free(extension);
    }

    std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key_;
    std::unique_ptr<X509, void (*)(X509*)> certificate_;
    std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)> context_;
};

/// A pool at localhost, and a client that trusts one test authority.
struct TlsPool {
    TlsPool() { authority.save(pool.tls.ca_file); }
    ~TlsPool() { std::filesystem::remove(pool.tls.ca_file); }

    /// Returns "mined", or why the client refused.
    std::string offer(const Identity& identity) {
        Port port;
        pool.address.port = port.address().port;
        Rig rig(pool);
        Wire wire = port.accept();
        name_asked_for = wire.accept_tls(identity.context());
        try {
            wire = serve_cryptonote(std::move(wire));
        } catch (const std::runtime_error& error) {
            EXPECT_THAT(error.what(), HasSubstr("hung up after ''")) << "not a byte of the login may leave";
            return rig.failure(0).reason;
        }
        EXPECT_EQ(rig.connection(0).fingerprint, to_hex(identity.fingerprint()));
        EXPECT_THAT(rig.connection(0).tls_version, testing::StartsWith("TLSv1."));
        return "mined";
    }

    Identity authority{"DNS:authority.localhost"};
    Identity good{"DNS:localhost,IP:127.0.0.1", &authority};
    Identity self_signed{"DNS:localhost"};
    PoolSettings pool{
        .address = {"localhost"},
        .algorithm = find_algorithm("cn/0"),
        .user = "wallet",
        .tls = {.enabled = true, .ca_file = fmt::format("{}adit-authority-{}.pem", testing::TempDir(), getpid())}};
    std::string name_asked_for;
};

TEST(FieldFault, TlsWithoutAuthentication) {
    TlsPool tls;
    EXPECT_EQ(tls.offer(tls.good), "mined");
    EXPECT_THAT(tls.offer(Identity("DNS:other.localhost", &tls.authority)), HasSubstr("hostname mismatch"));
    EXPECT_THAT(tls.offer(Identity("DNS:localhost", &tls.authority, -1)), HasSubstr("has expired"));
    EXPECT_THAT(tls.offer(tls.self_signed), HasSubstr("self-signed"));
    EXPECT_THAT(tls.offer(Identity("DNS:localhost,DNS:a.localhost", &tls.self_signed)), HasSubstr("issuer"));

    tls.pool.address.host = "127.0.0.1";
    EXPECT_EQ(tls.offer(tls.good), "mined");
    EXPECT_THAT(tls.offer(Identity("DNS:localhost,IP:127.0.0.2", &tls.authority)), HasSubstr("IP address mismatch"));
}

TEST(Quirk, SelfSignedCertificates) {
    TlsPool tls;
    const std::string refusal = tls.offer(tls.self_signed);
    EXPECT_THAT(refusal, HasSubstr("--tls-fingerprint " + to_hex(tls.self_signed.fingerprint())));
    EXPECT_THAT(refusal, Not(HasSubstr("--tls-no-verify")));
    tls.pool.tls.verify = false;
    EXPECT_EQ(tls.offer(tls.self_signed), "mined");
}

TEST(Quirk, TwoPinFormats) {
    TlsPool tls;
    const Hash256 digest = tls.self_signed.fingerprint();
    std::array<u8, 45> base64{};
    EVP_EncodeBlock(base64.data(), digest.data(), 32);
    std::string with_colons;
    for (const u8 byte : digest) with_colons += fmt::format("{}{:02X}", with_colons.empty() ? "" : ":", byte);

    for (const std::string& pin :
         {to_hex(digest), with_colons, "SHA256:" + std::string(base64.begin(), base64.end() - 1)}) {
        tls.pool.tls.pin = net::parse_fingerprint(pin);
        EXPECT_EQ(tls.offer(tls.self_signed), "mined") << pin;
    }
    tls.pool.tls.verify = false;
    EXPECT_THAT(tls.offer(tls.good), HasSubstr("not the pinned one")) << "a pin outranks the chain and the switch";
}

TEST(Tls, AnInheritedPinAdmitsItsCertificateOrATrustedOne) {
    TlsPool tls;
    tls.pool.tls.pin = tls.self_signed.fingerprint();
    tls.pool.tls.is_pin_inherited = true;
    EXPECT_EQ(tls.offer(tls.self_signed), "mined");
    EXPECT_EQ(tls.offer(tls.good), "mined");
    const Identity other("DNS:localhost,DNS:a.localhost");
    EXPECT_THAT(tls.offer(other), HasSubstr("not trusted"));
    tls.pool.tls.verify = false;
    EXPECT_THAT(tls.offer(other), HasSubstr("not the pinned one"));
}

TEST(Quirk, Sni) {
    TlsPool tls;
    const auto name_sent = [&] {
        EXPECT_EQ(tls.offer(tls.good), "mined");
        return tls.name_asked_for;
    };
    EXPECT_EQ(name_sent(), "localhost");
    tls.pool.tls.sni = false;
    EXPECT_EQ(name_sent(), "");
    tls.pool.tls.sni = true;
    tls.pool.address.host = "127.0.0.1";
    EXPECT_EQ(name_sent(), "");
}

TEST(Tls, TrustsTheSystemsAuthoritiesByDefault) {
    TlsPool tls;
    const std::string file = std::exchange(tls.pool.tls.ca_file, "");
    EXPECT_THAT(tls.offer(tls.good), HasSubstr("not trusted"));
    setenv("SSL_CERT_FILE", file.c_str(), 1);
    EXPECT_EQ(tls.offer(tls.good), "mined");
    unsetenv("SSL_CERT_FILE");
    tls.pool.tls.ca_file = file;
}

TEST(Tls, ARedirectionKeepsThePin) {
    TlsPool tls;
    Port first;
    Port second;
    tls.pool.address = first.address();
    tls.pool.tls.pin = tls.self_signed.fingerprint();
    Rig rig(tls.pool);
    Wire wire = first.accept();
    wire.accept_tls(tls.self_signed.context());
    wire.say(says::call("client.reconnect", fmt::format(R"(["",{}])", second.address().port)));
    Wire moved = second.accept();
    moved.accept_tls(tls.good.context());
    EXPECT_EQ(moved.read_to_end(), "");
    EXPECT_THAT(rig.failure(0).reason, HasSubstr("not the pinned one"));
}

TEST(Tls, NamesTheCauseOnAPortInClearText) {
    Port port;
    PoolSettings pool = test_pool("cn/0", port.address());
    pool.tls = {.enabled = true, .verify = false};
    Rig rig(pool);
    Wire wire = port.accept();
    wire.say(R"({"error":"Malformed request"})");
    EXPECT_THAT(rig.failure(0).reason, HasSubstr("is this the pool's TLS port?"));
}

TEST(Route, TheHandshakesHaveADeadline) {
    for (const bool has_proxy : {false, true}) {
        const Port silent;
        ClientSettings settings = test_settings({test_pool("cn/0", silent.address())});
        settings.timeouts.connect = 300ms;
        settings.pools[0].tls = {.enabled = true, .verify = false};
        if (has_proxy) settings.pools[0].proxy = silent.address();
        EXPECT_THAT(Rig(settings).failure(0).reason,
                    HasSubstr(has_proxy ? "waiting for the proxy" : "in the TLS handshake"));
    }
}

// The mock proxy connects nowhere: it plays the pool itself.
TEST(Socks5, TheProxyGetsTheNameAndTlsRunsThroughIt) {
    TlsPool tls;
    Port proxy;
    Port unused;
    tls.pool.address.port = unused.address().port;
    tls.pool.proxy = proxy.address();
    Rig rig(tls.pool);
    Wire wire = proxy.accept();
    EXPECT_EQ(to_hex(bytes_of(wire.read(3))), "050100");
    wire.write({"\5\0", 2});
    EXPECT_EQ(
        to_hex(bytes_of(wire.read(16))),
        fmt::format("0501000309{}{:04x}", to_hex(bytes_of(std::string_view("localhost"))), tls.pool.address.port));
    wire.write({"\5\0\0\1\0\0\0\0\0\0", 10});
    EXPECT_EQ(wire.accept_tls(tls.good.context()), "localhost");
    wire = serve_cryptonote(std::move(wire));
    EXPECT_EQ(rig.job(0)->id, "1");

    proxy.refuse();
    wire.close();
    EXPECT_THAT(rig.failure(1).reason, HasSubstr("cannot connect to the proxy"));
    EXPECT_FALSE(unused.has_caller()) << "the proxy is never bypassed";
}

TEST(Socks5, LogsInIfTheProxyAsks) {
    Port proxy;
    PoolSettings pool = test_pool("cn/0", {"127.0.0.1", 1});
    pool.proxy = proxy.address();
    pool.proxy_login = net::Login{"me", "hunter2"};
    Rig rig(pool);
    const auto log_in = [&](char status) {
        Wire wire = proxy.accept();
        EXPECT_EQ(to_hex(bytes_of(wire.read(4))), "05020002");
        wire.write("\5\2");
        EXPECT_EQ(wire.read(12), "\1\2me\7hunter2");
        wire.write(std::string{'\1', status});
        return wire;
    };
    const Wire refused = log_in(1);
    EXPECT_EQ(rig.failure(0).reason, "the proxy has refused the login");
    Wire wire = log_in(0);
    EXPECT_EQ(to_hex(bytes_of(wire.read(10))), "050100017f0000010001");
    wire.write({"\5\0\0\1\0\0\0\0\0\0", 10});
    wire = serve_cryptonote(std::move(wire));
    EXPECT_EQ(rig.job(0)->id, "1");
}

TEST(FieldFault, LoginCharactersAndIpv6) {
    std::optional<Port> port;
    try {
        port.emplace("::1");
    } catch (const std::runtime_error&) {
        GTEST_SKIP() << "this machine has no IPv6 loopback";
    }
    PoolSettings by_flags = test_pool("ethash", port->address(), Protocol::eth_proxy);
    by_flags.user = "name.123";
    by_flags.password = "p:a/s#%";
    PoolSettings by_url{.algorithm = find_algorithm("ethash")};
    apply_url(fmt::format("stratum1+tcp://name%2e123.rig1:p%3Aa%2Fs%23%25@[::1]:{}", port->address().port), by_url);
    for (const PoolSettings& pool : {by_flags, by_url}) {
        Rig rig(pool);
        Wire wire = port->accept();
        const json::value login = wire.expect("eth_submitLogin");
        EXPECT_EQ(login.at("params"), (json::array{"name.123", "p:a/s#%"}));
        EXPECT_EQ(login.at("worker"), "rig1");
        rig.client().stop();
    }
    EXPECT_THAT([&] { apply_url("stratum://name@::1:3333", by_url); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("[::1]:3333")));
}

}  // namespace
}  // namespace adit::pool
