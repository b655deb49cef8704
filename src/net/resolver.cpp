#include "net/resolver.hpp"

#include <boost/asio/post.hpp>
#include <fmt/core.h>
#include <netdb.h>

#include "net/loop_core.hpp"

namespace adit::net {

Resolution resolve(const std::string& host) {
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo* first = nullptr;
    if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &first))
        return {.error = fmt::format("cannot resolve {}: {}", host, gai_strerror(error))};
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(first, freeaddrinfo);
    Resolution resolution;
    for (const addrinfo* entry = first; entry; entry = entry->ai_next) {
        std::array<char, NI_MAXHOST> ip{};
        if (getnameinfo(entry->ai_addr, entry->ai_addrlen, ip.data(), ip.size(), nullptr, 0, NI_NUMERICHOST) == 0)
            resolution.ips.emplace_back(ip.data());
    }
    if (resolution.ips.empty()) resolution.error = fmt::format("{} has no address", host);
    return resolution;
}

void resolve(EventLoop& loop, const Address& address, std::function<void(const Resolution&)> callback) {
    const auto deliver = [weak = std::weak_ptr(loop.core()), callback = std::move(callback)](Resolution resolution) {
        if (const auto core = weak.lock())
            asio::post(core->context, [callback, resolution = std::move(resolution)] { callback(resolution); });
    };
    if (address.is_numeric()) {
        deliver({.ips = {address.host}});
        return;
    }
    // getaddrinfo cannot be interrupted, and Asio's resolver would wait for it at shutdown.
    try {
        std::thread([deliver, host = address.host] { deliver(resolve(host)); }).detach();
    } catch (const std::system_error& error) {
        deliver({.error = fmt::format("cannot start to resolve {}: {}", address.host, error.what())});
    }
}

}  // namespace adit::net
