#include "os/service.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "os/process.hpp"

namespace adit::os {
namespace {

/// A path, or a name in the abstract namespace with a zero in place of its @. Empty if there is neither.
std::string notify_address() {
    std::string address = environment("NOTIFY_SOCKET").value_or("");
    if (address.size() >= sizeof sockaddr_un::sun_path) return {};
    if (address.starts_with('@')) return address.replace(0, 1, 1, '\0');
    return address.starts_with('/') ? address : "";
}

std::optional<std::chrono::microseconds> watchdog_patience() {
    const std::optional<std::string> watched = environment("WATCHDOG_PID");
    if (watched && *watched != std::to_string(getpid())) return std::nullopt;
    const std::string text = environment("WATCHDOG_USEC").value_or("");
    std::int64_t count = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, count).ptr != end || count <= 0) return std::nullopt;
    return std::chrono::microseconds(count);
}

std::string patience_message(std::chrono::microseconds time) {
    return "WATCHDOG_USEC=" + std::to_string(time.count());
}

}  // namespace

ServiceManager::ServiceManager() : address_(notify_address()) {
    if (address_.empty()) return;
    patience_ = watchdog_patience();
    socket_ = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    // A busy systemd gets a moment to make room, but must not hold up the miner.
    const timeval wait{.tv_sec = 1};
    setsockopt(socket_, SOL_SOCKET, SO_SNDTIMEO, &wait, sizeof wait);
}

ServiceManager::~ServiceManager() {
    if (socket_ >= 0) close(socket_);
}

std::optional<std::chrono::microseconds> ServiceManager::feeding_interval() const {
    if (!patience_) return std::nullopt;
    // One message may be lost, and the next still comes in time.
    return std::max<std::chrono::microseconds>(*patience_ / 3, std::chrono::milliseconds(1));
}

void ServiceManager::say_ready() const {
    send(patience_ ? "READY=1\n" + patience_message(*patience_) : "READY=1");
}

void ServiceManager::say_alive() const {
    if (patience_) send("WATCHDOG=1");
}

void ServiceManager::expect_silence(std::chrono::microseconds time) const {
    if (patience_) send(patience_message(std::max(time, *patience_)));
}

void ServiceManager::say_stopping() const {
    send("STOPPING=1");
}

void ServiceManager::send(std::string_view message) const {
    if (socket_ < 0) return;
    sockaddr_un target{.sun_family = AF_UNIX};
    std::ranges::copy(address_, target.sun_path);
    const auto length = static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + address_.size());
    sendto(socket_, message.data(), message.size(), MSG_NOSIGNAL, reinterpret_cast<const sockaddr*>(&target), length);
}

}  // namespace adit::os
