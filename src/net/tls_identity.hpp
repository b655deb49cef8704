#pragma once

#include <memory>
#include <string>

struct ssl_ctx_st;

namespace adit::net {

/// The certificate that a server shows, with its key. Versions below TLS 1.2 are refused.
class TlsIdentity {
public:
    /// Both files are PEM, and may be the same. Throws InputError.
    TlsIdentity(const std::string& certificate_file, const std::string& key_file);

    /// In hex, as a client pins it.
    const std::string& fingerprint() const { return fingerprint_; }

    /// OpenSSL's side of it, for this layer's own files.
    ssl_ctx_st* context() const { return context_.get(); }

private:
    std::shared_ptr<ssl_ctx_st> context_;
    std::string fingerprint_;
};

}  // namespace adit::net
