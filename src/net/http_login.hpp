#pragma once

// The values of an Authorization header.

#include <optional>
#include <string_view>

#include "core/bytes.hpp"
#include "net/login.hpp"

namespace adit::net {

/// RFC 7617.
std::string basic_authorization(const Login& login);

/// A server's challenge to a Digest login with MD5 (RFC 7616), and the count of our answers to it.
class DigestChallenge {
public:
    /// Takes a WWW-Authenticate header. Nothing if it is of another kind.
    static std::optional<DigestChallenge> parse(std::string_view header);

    /// Whether the server has refused only the nonce of the last answer, and not the login.
    bool is_stale() const { return is_stale_; }

    std::string answer(const Login& login, std::string_view method, std::string_view target,
                       std::string_view client_nonce);

private:
    std::string realm_;
    std::string nonce_;
    std::string opaque_;
    bool is_stale_ = false;
    u32 answers_ = 0;
};

}  // namespace adit::net
