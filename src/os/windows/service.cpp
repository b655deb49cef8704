#include "os/service.hpp"

// There is no systemd to tell. NOLINTBEGIN(readability-convert-member-functions-to-static)
namespace adit::os {

ServiceManager::ServiceManager() = default;
ServiceManager::~ServiceManager() = default;

std::optional<std::chrono::microseconds> ServiceManager::feeding_interval() const {
    return std::nullopt;
}

void ServiceManager::say_ready() const {}
void ServiceManager::say_alive() const {}
void ServiceManager::expect_silence(std::chrono::microseconds) const {}
void ServiceManager::say_stopping() const {}

}  // namespace adit::os
// NOLINTEND(readability-convert-member-functions-to-static)
