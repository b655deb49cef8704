#include "os/authorities.hpp"

namespace adit::os {

std::vector<std::string> certificate_files() {
    return {
        "/etc/ssl/certs/ca-certificates.crt",                 // Debian, Ubuntu, HiveOS, Arch, Gentoo, NixOS
        "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",  // Fedora, RHEL
        "/etc/pki/tls/certs/ca-bundle.crt",                   // Their older releases, Mageia
        "/etc/ssl/ca-bundle.pem",                             // openSUSE
        "/etc/ssl/cert.pem",                                  // Alpine, Void
    };
}

std::vector<std::string> certificate_folders() {
    return {"/etc/ssl/certs"};
}

std::optional<Certificate> trusted_root_of(std::span<const Certificate>) {
    return std::nullopt;
}

}  // namespace adit::os
