#include "pool/rpc_login.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/values.hpp"
#include "pool/dialects/fields.hpp"

namespace adit::pool {

std::optional<net::Login> read_rpc_login(const PoolSettings& pool) {
    if (pool.rpc_cookie.empty()) return pool.rpc_login;
    const std::filesystem::path path(pool.rpc_cookie);
    std::ifstream file;
    // Opening a pipe would wait.
    if (std::error_code ignored; is_regular_file(path, ignored)) file.open(path, std::ios::binary);
    if (!file.is_open())
        throw InputError("cannot read the cookie file {}; the node writes it at its start, unless it has -rpcpassword",
                         printable(pool.rpc_cookie));
    std::array<char, 256> buffer{};
    file.read(buffer.data(), buffer.size());
    const std::string_view text = trimmed(without_byte_order_mark({buffer.data(), static_cast<size_t>(file.gcount())}));
    // So a slip in the path sends no other file's contents away.
    const std::string user = "__cookie__";
    if (!text.starts_with(user + ':'))
        throw InputError("{} is no cookie file, since it does not begin with {}:", printable(pool.rpc_cookie), user);
    return net::Login{user, std::string(text.substr(user.size() + 1))};
}

/// Basic shows the password, so it goes unasked only to nodes that know no other login.
Authoriser::Authoriser(const PoolSettings& pool)
    : pool_(pool),
      uses_basic_(settled_protocol(pool) == Protocol::ravencoin_node || settled_protocol(pool) == Protocol::firo_node) {
}

std::string Authoriser::authorise(std::string_view method, std::string_view target) {
    const std::optional<net::Login> login = read_rpc_login(pool_);
    if (login && digest_) return digest_->answer(*login, method, target, random_hex(8));
    return login && uses_basic_ ? net::basic_authorization(*login) : "";
}

bool Authoriser::wants_repeat(const net::HttpMessage& response) {
    constexpr u32 max_repeats = 3;
    const u32 repeats = std::exchange(repeats_, 0);
    if (response.status != 401 || repeats == max_repeats || (!pool_.rpc_login && pool_.rpc_cookie.empty()))
        return false;
    digest_.reset();
    for (const std::string& challenge : response.challenges)
        if (!digest_) digest_ = net::DigestChallenge::parse(challenge);
    const auto is_basic = [](const std::string& challenge) { return lower_case(challenge).starts_with("basic"); };
    const bool is_new = digest_
                            ? repeats == 0 || digest_->is_stale()
                            : std::ranges::any_of(response.challenges, is_basic) && !std::exchange(uses_basic_, true);
    if (is_new) repeats_ = repeats + 1;
    return is_new;
}

void Authoriser::on_new_connection() {
    if (repeats_ == 0) digest_.reset();
}

}  // namespace adit::pool
