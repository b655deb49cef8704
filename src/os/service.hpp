#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace adit::os {

/// Tells systemd how the service is doing, by the protocol of sd_notify(3). Outside a service it does nothing, and no
/// failure is reported: systemd acts on the silence.
class ServiceManager {
public:
    /// It leaves the environment as it is, so a process that restarts itself finds systemd again.
    ServiceManager();
    ServiceManager(const ServiceManager&) = delete;
    ServiceManager& operator=(const ServiceManager&) = delete;
    ~ServiceManager();

    /// How often say_alive() is due. Nothing if no watchdog watches this process.
    std::optional<std::chrono::microseconds> feeding_interval() const;

    /// The start is over, and the watchdog has its usual patience.
    void say_ready() const;
    void say_alive() const;

    /// Until the next say_ready(), by this program or one that replaces it, the watchdog waits at least `time`.
    void expect_silence(std::chrono::microseconds time) const;

    /// There is no way back from this.
    void say_stopping() const;

private:
    void send(std::string_view message) const;

    std::string address_;
    std::optional<std::chrono::microseconds> patience_;
    int socket_ = -1;  ///< Opened at once, since there may be no descriptor left later.
};

}  // namespace adit::os
