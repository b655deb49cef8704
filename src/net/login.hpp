#pragma once

#include <string>

namespace adit::net {

/// For a node or a proxy.
struct Login {
    std::string user;
    std::string password;

    bool operator==(const Login&) const = default;
};

}  // namespace adit::net
