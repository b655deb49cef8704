#include "net/login.hpp"

#include <openssl/crypto.h>
#include <openssl/sha.h>

#include "core/bytes.hpp"

namespace adit::net {

// Digests are compared so that a wrong length ends no sooner than a wrong letter.
bool is_same_secret(std::string_view offer, std::string_view secret) {
    const auto digest_of = [](std::string_view text) {
        Hash256 digest{};
        SHA256(bytes_of(text).data(), text.size(), digest.data());
        return digest;
    };
    return CRYPTO_memcmp(digest_of(offer).data(), digest_of(secret).data(), sizeof(Hash256)) == 0;
}

}  // namespace adit::net
