#include "net/login.hpp"

#include <openssl/crypto.h>
#include <openssl/sha.h>

namespace adit::net {

Hash256 sha256(ByteView bytes) {
    Hash256 digest{};
    SHA256(bytes.data(), bytes.size(), digest.data());
    return digest;
}

// Digests are compared so that a wrong length ends no sooner than a wrong letter.
bool is_same_secret(std::string_view offer, std::string_view secret) {
    return CRYPTO_memcmp(sha256(bytes_of(offer)).data(), sha256(bytes_of(secret)).data(), sizeof(Hash256)) == 0;
}

}  // namespace adit::net
