#pragma once

#include <string>
#include <string_view>

#include "core/bytes.hpp"

namespace adit::net {

/// For a node or a proxy.
struct Login {
    std::string user;
    std::string password;

    bool operator==(const Login&) const = default;
};

Hash256 sha256(ByteView bytes);

/// The time that it takes does not depend on how much of `offer` is right.
bool is_same_secret(std::string_view offer, std::string_view secret);

}  // namespace adit::net
