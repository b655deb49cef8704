#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

// The certificate authorities that the system trusts. Linux keeps them in files, and Windows is asked for each server.
namespace adit::os {

/// Where they are all in one file. The first that exists counts.
std::vector<std::string> certificate_files();

/// Where they are one to a file, named by a hash of the subject.
std::vector<std::string> certificate_folders();

/// In DER.
using Certificate = std::vector<std::uint8_t>;

/// The root of a server's chain, which begins with the server's own certificate, if the system's store trusts it for
/// servers. Names and dates are left to the caller. It may block for some seconds, since Windows fetches most roots
/// when they are first needed.
std::optional<Certificate> trusted_root_of(std::span<const Certificate> chain);

}  // namespace adit::os
