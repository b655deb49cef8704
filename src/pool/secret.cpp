#include "pool/secret.hpp"

#include <algorithm>

#include <boost/json/serialize.hpp>

#include "core/error.hpp"
#include "core/login.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "pool/rpc_login.hpp"

namespace adit::pool {
namespace {

/// In any letter case, since pools put addresses in lower case.
std::string replaced(std::string_view text, std::string_view secret, std::string_view cover) {
    const std::string lower = lower_case(text);
    const std::string wanted = lower_case(secret);
    std::string result;
    size_t done = 0;
    for (size_t at = lower.find(wanted); at != std::string::npos; at = lower.find(wanted, done)) {
        result.append(text.substr(done, at - done)).append(cover);
        done = at + wanted.size();
    }
    return result.append(text.substr(done));
}

void hide(std::string& text, std::string_view secret, std::string_view cover = "***") {
    if (secret.size() < 3) return;
    const std::string in_json = boost::json::serialize(boost::json::string_view(secret));
    for (const std::string& form :
         {in_json.substr(1, in_json.size() - 2), std::string(secret), printable(secret, secret.size())})
        text = replaced(text, form, cover);
}

void hide_rpc_login(std::string& text, const PoolSettings& pool) try {
    const std::optional<net::Login> login = read_rpc_login(pool);
    if (!login) return;
    hide(text, net::basic_authorization(*login));
    hide(text, login->password);
} catch (const InputError&) {
    return;  // With no cookie, nothing has been sent.
}

}  // namespace

std::string hide_secrets(std::string_view text, const PoolSettings& pool) {
    std::string result(text);
    hide_rpc_login(result, pool);
    hide(result, pool.password);
    // A pool may echo one field of a password such as rig:me@example.com, or escape its letters in a way of its own.
    std::string fields = pool.password;
    std::ranges::replace_if(fields, [](char c) { return c == ',' || c == ';' || c == '~' || c < ' ' || c > '~'; }, ':');
    for (const std::string_view field : split(fields, ':'))
        if (field.size() > 5) hide(result, field);
    for (const std::string& login : {stratum_login(pool), pool.user + pool.path, pool.user, pool.worker}) {
        std::string_view rest = private_part(login);
        if (!rest.empty()) hide(result, login, public_login(login));
        while (!rest.empty()) {
            rest.remove_prefix(1);
            const std::string_view piece = rest.substr(0, rest.find_first_of(":/"));
            hide(result, piece);
            rest.remove_prefix(piece.size());
        }
    }
    return result;
}

std::string public_worker(const PoolSettings& pool) {
    if (pool.worker_came_with_user && !private_part(pool.user).empty()) return {};
    // A name may hold a slash, as in shed/rig1.
    const std::string_view tail = private_part(pool.worker);
    const bool is_private = pool.worker_came_with_user || tail.find_first_of(":@") != std::string_view::npos;
    return pool.worker.substr(0, pool.worker.size() - (is_private ? tail.size() : 0));
}

}  // namespace adit::pool
