#include "pool/url.hpp"

#include <algorithm>
#include <charconv>

#include "core/error.hpp"
#include "core/login.hpp"
#include "core/text.hpp"
#include "net/socks5.hpp"

namespace adit::pool {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr size_t max_url_bytes = 4_KiB;

struct Scheme {
    std::string_view name;
    Protocol protocol;
    bool tls;
};

/// The first row that fits a pool names it in the log.
constexpr auto schemes = std::to_array<Scheme>({
    {"stratum", Protocol::automatic, false},
    {"stratums", Protocol::automatic, true},
    {"stratumss", Protocol::automatic, true},
    {"stratum+tcp", Protocol::stratum, false},
    {"stratum+ssl", Protocol::stratum, true},
    {"stratum1+tcp", Protocol::eth_proxy, false},
    {"stratum1+ssl", Protocol::eth_proxy, true},
    {"stratum2+tcp", Protocol::ethereum_stratum1, false},
    {"stratum2+ssl", Protocol::ethereum_stratum1, true},
    {"stratum3+tcp", Protocol::ethereum_stratum2, false},
    {"stratum3+ssl", Protocol::ethereum_stratum2, true},
    {"http", Protocol::getwork, false},
    {"getwork", Protocol::getwork, false},
    {"https", Protocol::getwork, true},
    {"daemon+http", Protocol::daemon, false},
    {"daemon+https", Protocol::daemon, true},
    {"stratum+http", Protocol::getwork, false},
    {"ethproxy+tcp", Protocol::eth_proxy, false},
    {"ethproxy+ssl", Protocol::eth_proxy, true},
    {"ethstratum+tcp", Protocol::ethereum_stratum1, false},
    {"ethstratum+ssl", Protocol::ethereum_stratum1, true},
    {"nicehash+tcp", Protocol::ethereum_stratum1, false},
    {"nicehash+ssl", Protocol::ethereum_stratum1, true},
    {"ethstratum2+tcp", Protocol::ethereum_stratum2, false},
    {"ethstratum2+ssl", Protocol::ethereum_stratum2, true},
    {"tcp", Protocol::automatic, false},
    {"ssl", Protocol::automatic, true},
    {"tls", Protocol::automatic, true},
});

const Scheme& find_scheme(std::string name) {
    for (const std::string_view same_as_ssl : {"+tls", "+tls12", "+tcps"})
        if (name.ends_with(same_as_ssl)) name.replace(name.size() - same_as_ssl.size(), npos, "+ssl");
    // A slip in a scheme that may have asked for TLS is never mended into one without.
    const bool may_mean_tls = mentions(name, {"sl", "tl", "ts", "ss", "ps", "ms", "sec"});
    std::vector<std::string_view> names;
    for (const Scheme& scheme : schemes) {
        if (scheme.name == name) return scheme;
        if (scheme.tls || !may_mean_tls) names.push_back(scheme.name);
    }
    if (const std::string_view near = closest(name, names); !near.empty() || may_mean_tls)
        throw InputError("unknown URL scheme {}; did you mean {}://?", quote(name),
                         near.empty() ? "stratum+ssl" : near);
    throw InputError("unknown URL scheme {}; write stratum+ssl:// for a pool's TLS port, and stratum:// for another",
                     quote(name));
}

/// Removes the scheme from `url` and returns it in lower case. A :// inside a password is not taken for one.
std::optional<std::string> take_scheme(std::string_view& url) {
    const size_t end = url.find("://");
    if (end == npos || url.find_first_of(":@`.") < end) return std::nullopt;
    std::string name = lower_case(url.substr(0, end));
    url.remove_prefix(end + 3);
    return name;
}

/// A part with a broken escape stays as written. A plus stays too: CryptoNote pools read a difficulty after it.
std::string percent_decoded(std::string_view part) {
    std::string decoded;
    for (size_t i = 0; i < part.size(); ++i) {
        auto byte = static_cast<u8>(part[i]);
        if (byte == '%') {
            const char* digits = part.data() + i + 1;
            if (i + 2 >= part.size() || std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2)
                return std::string(part);
            i += 2;
        }
        decoded += static_cast<char>(byte);
    }
    return decoded;
}

std::string login_part(std::string_view text) {
    std::string bare(text);
    std::erase(bare, '`');
    return percent_decoded(bare);
}

/// Cuts off what follows the last `separator` outside backticks.
std::optional<std::string> take_last_part(std::string_view& login, char separator) {
    bool is_protected = false;
    for (size_t i = login.size(); i-- > 0;) {
        if (login[i] == '`') is_protected = !is_protected;
        if (login[i] != separator || is_protected) continue;
        std::string part = login_part(login.substr(i + 1));
        login = login.substr(0, i);
        return part;
    }
    return std::nullopt;
}

void apply_login(std::string_view login, PoolSettings& pool) {
    if (std::ranges::count(login, '`') % 2 != 0)
        throw InputError("a backtick in the URL's login has no partner; write a lone one as %60");
    const std::string prefix(address_prefix(login));
    login.remove_prefix(prefix.size());
    if (auto password = take_last_part(login, ':')) pool.password = std::move(*password);
    if (auto worker = take_last_part(login, '.')) {
        pool.worker = std::move(*worker);
        pool.worker_came_with_user = true;
    }
    if (!login.empty()) pool.user = prefix + login_part(login);
}

std::optional<net::Login> login_in(std::string_view text) {
    const size_t colon = text.find(':');
    if (colon == npos) return std::nullopt;
    return net::Login{login_part(text.substr(0, colon)), login_part(text.substr(colon + 1))};
}

/// Over HTTP, USER:PASS is the node's own login. Lines for other miners have a wallet there, with x or no password.
bool apply_rpc_login(std::string_view text, PoolSettings& pool) {
    constexpr size_t cryptonote_address_bytes = 95;
    std::optional<net::Login> login = login_in(text);
    if (!uses_http(pool.protocol) || !login || login->password == "x" || login->user.size() >= cryptonote_address_bytes)
        return false;
    pool.rpc_login = std::move(login);
    return true;
}

/// Otherwise it would become part of the login, and that would go out in clear text.
void refuse_mistyped_scheme(std::string_view url) {
    const size_t end = url.find_first_of(":/");
    if (end == npos || url.find('@') == npos || url.find('@') < end) return;
    const std::string head = lower_case(url.substr(0, end));
    if (head.starts_with("stratum+") || std::ranges::count(schemes, head, &Scheme::name) > 0)
        throw InputError("a URL begins with one scheme and ://, as in {}://USER@HOST:PORT", printable(head));
}

bool is_host_and_port(std::string_view text) {
    try {
        return net::parse_address(text).port != 0;
    } catch (const InputError&) {
        return false;
    }
}

/// Where the host begins. A login may hold an @ or a slash, and so may the path, as when it ends in an e-mail address.
/// The port tells the host from what only looks like one; where it does not, the login could go to a stranger.
size_t find_host(std::string_view url, bool needs_login) {
    const size_t last = url.rfind('@') + 1;
    if (last == 0) return 0;
    std::string open(url.substr(0, last - 1));  // The login by the last @, with what backticks protect blanked out.
    bool is_protected = false;
    for (char& c : open)
        if (is_protected ^= c == '`'; is_protected) c = '`';

    std::vector<size_t> earlier;
    for (size_t start = 0; start < open.size(); start = std::min(open.find('@', start), open.size()) + 1)
        if (const size_t end = open.find_first_of("@/?#", start); end != npos && open[end] != '@')
            if (is_host_and_port(std::string_view(open).substr(start, end - start))) earlier.push_back(start);
    const std::string_view tail = url.substr(last);
    const bool has_port = is_host_and_port(tail.substr(0, tail.find_first_of("/?#")));
    if (!has_port && earlier.size() == 1 && (earlier.front() > 0 || !needs_login)) return earlier.front();

    const bool is_plain_login =
        open.find_first_of("@/?#") == npos && (open.find('.') == npos || !is_host_and_port(open));
    if (has_port ? earlier.empty() : is_plain_login) return last;
    throw InputError(
        "the URL's host can be read in two ways; write an @ in its path or login as %40, a / in its login as %2F, and "
        "the host with its port");
}

u16 default_port(const PoolSettings& pool) {
    if (!uses_http(pool.protocol)) return 3333;
    return pool.tls.enabled ? 443 : 80;
}

}  // namespace

void apply_url(std::string_view url, PoolSettings& pool) {
    if (url.size() > max_url_bytes) throw InputError("the URL is past the limit of {} bytes", max_url_bytes);
    url = trimmed(url);
    if (const auto name = take_scheme(url)) {
        const Scheme& scheme = find_scheme(*name);
        pool.names_scheme = true;
        pool.protocol = scheme.protocol;
        pool.tls.enabled |= scheme.tls;
    }
    refuse_mistyped_scheme(url);
    if (const size_t host = find_host(url, pool.protocol != Protocol::getwork); host > 0) {
        if (const std::string_view login = url.substr(0, host - 1); !apply_rpc_login(login, pool))
            apply_login(login, pool);
        url.remove_prefix(host);
    }
    url = url.substr(0, url.find_first_of("?#"));
    const size_t slash = url.find('/');
    pool.address = net::parse_address(url.substr(0, slash), default_port(pool));
    if (pool.address.port == 0) throw InputError("a pool's port cannot be 0");
    // A lone slash at the end is a habit from browsers, and would spoil the login.
    if (slash != npos && slash + 1 < url.size()) pool.path = percent_decoded(url.substr(slash));
}

std::string display_url(const PoolSettings& pool) {
    const auto find = [&](Protocol protocol) {
        return std::ranges::find_if(
            schemes, [&](const Scheme& s) { return s.protocol == protocol && s.tls == pool.tls.enabled; });
    };
    const Protocol protocol = settled_protocol(pool);
    const auto* scheme = find(protocol);
    if (scheme == schemes.end() && uses_http(protocol)) scheme = find(Protocol::getwork);
    if (scheme == schemes.end()) scheme = find(Protocol::stratum);
    return fmt::format("{}://{}", scheme->name, pool.address.text());
}

net::Address parse_proxy(std::string_view text) {
    text = trimmed(text);
    if (const auto scheme = take_scheme(text); scheme && scheme != "socks5" && scheme != "socks5h")
        throw InputError("the proxy must be SOCKS5, not {}", quote(*scheme));
    text.remove_prefix(text.rfind('@') + 1);
    if (text.ends_with('/')) text.remove_suffix(1);
    // XMRig takes a bare port for a proxy on this machine.
    const bool is_port = !text.empty() && text.find_first_not_of("0123456789") == npos;
    net::Address proxy = net::parse_address(is_port ? fmt::format("127.0.0.1:{}", text) : std::string(text), 1080);
    if (proxy.port == 0) throw InputError("a proxy's port cannot be 0");
    return proxy;
}

std::optional<net::Login> parse_proxy_login(std::string_view text) {
    text = trimmed(text);
    take_scheme(text);
    if (text.find('@') == npos) return std::nullopt;
    std::optional<net::Login> login = login_in(text.substr(0, text.rfind('@')));
    if (!login || login->user.empty()) throw InputError("a proxy's login is written USER:PASS@HOST:PORT");
    constexpr size_t limit = net::Socks5Handshake::max_login_bytes;
    if (std::max(login->user.size(), login->password.size()) > limit)
        throw InputError("a proxy's user or password is past the limit of {} bytes", limit);
    return login;
}

}  // namespace adit::pool
