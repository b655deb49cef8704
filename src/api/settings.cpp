#include "api/settings.hpp"

#include <openssl/crypto.h>
#include <openssl/sha.h>

namespace adit::api {

Hash256 sha256(std::string_view text) {
    Hash256 digest{};
    SHA256(bytes_of(text).data(), text.size(), digest.data());
    return digest;
}

// Digests are compared so that a wrong length ends no sooner than a wrong letter.
bool Access::is_secret(std::string_view offer) const {
    return CRYPTO_memcmp(sha256(offer).data(), sha256(secret).data(), sizeof(Hash256)) == 0;
}

}  // namespace adit::api
