#include "core/login.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace adit {
namespace {

/// Some pools take a ticker or "solo" and a colon before the address. Gives the length of that, or 0.
size_t wallet_start(std::string_view login) {
    if (const std::string_view prefix = address_prefix(login); !prefix.empty()) return prefix.size();
    constexpr size_t shortest_address = 26;
    const size_t colon = login.find(':');
    if (colon == std::string_view::npos) return 0;
    const std::string_view lead = login.substr(0, colon);
    const std::string_view rest = login.substr(colon + 1);
    const bool is_ticker = lead.size() <= 6 && std::ranges::all_of(lead, [](char c) { return c >= 'A' && c <= 'Z'; });
    const bool has_address = folded(rest.substr(0, shortest_address)).size() == shortest_address;
    return (is_ticker || lead == "solo") && (has_address || mentions(rest, {"wallet", "address"})) ? colon + 1 : 0;
}

std::string_view wallet_in(std::string_view login) {
    login.remove_prefix(wallet_start(login));
    return trimmed(login.substr(0, login.find_first_of(".:/+#")));
}

}  // namespace

std::string_view address_prefix(std::string_view login) {
    const std::string lower = lower_case(login);
    for (const std::string_view prefix :
         {"cfx:type.user:", "cfxtest:type.user:", "cfx:", "cfxtest:", "karlsen:", "karlsentest:"})
        if (lower.starts_with(prefix)) return login.substr(0, prefix.size());
    return {};
}

std::string_view private_part(std::string_view login) {
    return login.substr(std::min(login.find_first_of(":/", wallet_start(login)), login.size()));
}

std::string public_login(std::string_view login) {
    const std::string_view hidden = private_part(login);
    if (hidden.empty()) return std::string(login);
    return std::string(login.substr(0, login.size() - hidden.size() + 1)) + "***";
}

bool is_placeholder(std::string_view login) {
    const std::string_view wallet = wallet_in(login);
    const bool is_marked = wallet.find_first_of("<[{%$") == 0;
    if (is_marked) return mentions(wallet, {"wal", "addr", "user", "account", "login"});
    if (!mentions(wallet, {"wallet", "address", "username", "account", "login"})) return false;
    const bool is_shouted = wallet.find('_') != std::string_view::npos &&
                            std::ranges::all_of(wallet, [](char c) { return c == '_' || (c >= 'A' && c <= 'Z'); });
    return is_shouted || mentions(wallet, {"your", "wallet address", "wallet here", "address here"});
}

bool is_bare_placeholder(std::string_view login) {
    const std::string_view wallet = wallet_in(login);
    return wallet == "WALLET" || wallet == "ADDRESS" || wallet == "USER" || wallet == "USERNAME";
}

}  // namespace adit
