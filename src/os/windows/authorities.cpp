#include "os/authorities.hpp"

#include "os/windows/api.hpp"

// It needs windows.h first.
#include <wincrypt.h>

namespace adit::os {
namespace {

/// CERT_CHAIN_DISABLE_AIA. Without it a server could have this machine fetch any address, and past the user's proxy.
constexpr DWORD follows_no_links = 0x2000;

constexpr DWORD root_fetch_milliseconds = 5000;

/// OpenSSL finds these too, and has better words for them.
constexpr DWORD faults_left_to_caller = CERT_TRUST_IS_NOT_TIME_VALID | CERT_TRUST_IS_NOT_TIME_NESTED;

using StoredCertificate = std::unique_ptr<const CERT_CONTEXT, decltype(&CertFreeCertificateContext)>;

StoredCertificate add_to(HCERTSTORE store, const Certificate& certificate) {
    PCCERT_CONTEXT added = nullptr;
    CertAddEncodedCertificateToStore(store, X509_ASN_ENCODING, certificate.data(),
                                     static_cast<DWORD>(certificate.size()), CERT_STORE_ADD_USE_EXISTING, &added);
    return {added, CertFreeCertificateContext};
}

}  // namespace

std::vector<std::string> certificate_files() {
    return {};
}

std::vector<std::string> certificate_folders() {
    return {};
}

// Copying the store's roots would not do: a new Windows has few of them, and a list of those that it distrusts.
std::optional<Certificate> trusted_root_of(std::span<const Certificate> chain) {
    const auto close_store = [](HCERTSTORE store) { CertCloseStore(store, 0); };
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const std::unique_ptr<void, decltype(close_store)> sent(CertOpenStore(CERT_STORE_PROV_MEMORY, 0, 0, 0, nullptr));
    if (!sent || chain.empty()) return std::nullopt;
    const StoredCertificate server = add_to(sent.get(), chain.front());
    for (const Certificate& other : chain.subspan(1)) add_to(sent.get(), other);

    std::string purpose = szOID_PKIX_KP_SERVER_AUTH;
    char* purposes = purpose.data();
    CERT_CHAIN_PARA wishes{.cbSize = sizeof wishes,
                           .RequestedUsage = {USAGE_MATCH_TYPE_AND, {1, &purposes}},
                           .dwUrlRetrievalTimeout = root_fetch_milliseconds};
    PCCERT_CHAIN_CONTEXT built = nullptr;
    if (!server || !CertGetCertificateChain(nullptr, server.get(), nullptr, sent.get(), &wishes, follows_no_links,
                                            nullptr, &built))
        return std::nullopt;
    const std::unique_ptr<const CERT_CHAIN_CONTEXT, decltype(&CertFreeCertificateChain)> owner(
        built, CertFreeCertificateChain);
    if ((built->TrustStatus.dwErrorStatus & ~faults_left_to_caller) != 0) return std::nullopt;
    const CERT_SIMPLE_CHAIN& path = *built->rgpChain[0];
    const CERT_CONTEXT& root = *path.rgpElement[path.cElement - 1]->pCertContext;
    return Certificate(root.pbCertEncoded, root.pbCertEncoded + root.cbCertEncoded);
}

}  // namespace adit::os
