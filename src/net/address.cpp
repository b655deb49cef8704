#include "net/address.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "os/network.hpp"

namespace adit::net {
namespace {

/// The limit of DNS and of SOCKS5 alike.
constexpr size_t max_host_bytes = 255;

bool is_host_text(std::string_view host, std::string_view punctuation) {
    return host.size() <= max_host_bytes && std::ranges::all_of(lower_case(host), [&](char c) {
               return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || punctuation.find(c) != std::string_view::npos;
           });
}

/// The system's resolver takes 3333, 010.1.1.1 and 0xabc for IP addresses, and not for the ones that people mean.
bool ends_in_number(std::string_view host) {
    if (host.ends_with('.')) host.remove_suffix(1);
    const std::string label = lower_case(host.substr(host.rfind('.') + 1));
    const bool is_hex = label.starts_with("0x");
    return label.find_first_not_of(is_hex ? "0123456789abcdef" : "0123456789", is_hex ? 2 : 0) == std::string::npos;
}

u16 parse_port(std::string_view text) {
    if (const std::optional<u16> port = read_number<u16>(text)) return *port;
    throw InputError("the port must be a number up to 65535, as in pool.example.com:3333");
}

}  // namespace

std::string Address::text() const {
    return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port) : fmt::format("[{}]:{}", host, port);
}

bool Address::is_numeric() const {
    return !os::ip_bytes(host).empty() || os::ip_bytes(host.substr(0, host.find('%'))).size() == 16;
}

bool Address::is_loopback() const {
    return is_numeric() ? host.starts_with("127.") || host == "::1" : lower_case(host) == "localhost";
}

// No message repeats the text: a URL that lacks its @ puts the password here.
Address parse_address(std::string_view text, std::optional<u16> default_port) {
    Address address;
    if (text.starts_with('[')) {
        const size_t end = text.find(']');
        address.host = text.substr(1, end - 1);
        if (end == std::string_view::npos || !is_host_text(address.host, ":.%") || !address.is_numeric())
            throw InputError("brackets must hold an IPv6 address, as in [::1]:3333");
        text.remove_prefix(end + 1);
    } else {
        if (std::ranges::count(text, ':') > 1) throw InputError("an IPv6 address needs brackets, as in [::1]:3333");
        address.host = text.substr(0, text.find(':'));
        if (address.host.empty()) throw InputError("the host is missing; write it as in pool.example.com:3333");
        if (!is_host_text(address.host, ".-_"))
            throw InputError("a host's name is at most {} letters, digits, dots and hyphens", max_host_bytes);
        if (ends_in_number(address.host) && !address.is_numeric())
            throw InputError(
                "the host must be a name, or four numbers up to 255 with no leading zeros, as in 10.0.0.1");
        text.remove_prefix(address.host.size());
    }
    if (text.empty() && default_port) {
        address.port = *default_port;
        return address;
    }
    if (!text.starts_with(':')) throw InputError("a colon and a port must follow the host, as in 127.0.0.1:3333");
    address.port = parse_port(text.substr(1));
    return address;
}

}  // namespace adit::net
