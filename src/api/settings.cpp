#include "api/settings.hpp"

#include <openssl/sha.h>

#include "net/login.hpp"

namespace adit::api {

Hash256 sha256(std::string_view text) {
    Hash256 digest{};
    SHA256(bytes_of(text).data(), text.size(), digest.data());
    return digest;
}

bool Access::is_secret(std::string_view offer) const {
    return net::is_same_secret(offer, secret);
}

}  // namespace adit::api
