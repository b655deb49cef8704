#include "net/resolver.hpp"

#include <boost/asio/post.hpp>
#include <fmt/core.h>

#include "net/loop_core.hpp"

namespace adit::net {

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
        std::thread([deliver, host = address.host] { deliver(os::resolve(host)); }).detach();
    } catch (const std::system_error& error) {
        deliver({.error = fmt::format("cannot start to resolve {}: {}", address.host, error.what())});
    }
}

}  // namespace adit::net
