// Stands in for NVIDIA's management library. It has two cards, in the reverse of their PCI order; the first has no fan.
#include <array>
#include <cstring>

namespace {

struct MockCard {
    const char* address;
    unsigned celsius;
    unsigned fan_percent;
    unsigned milliwatts;
};

constexpr std::array<MockCard, 2> cards{{{"0000:0a:00.0", 71, 0, 312'500}, {"0000:01:00.0", 58, 45, 120'250}}};

enum Result { success = 0, uninitialised = 1, invalid_argument = 2, not_supported = 3, not_found = 6 };

int users = 0;

}  // namespace

extern "C" {

Result nvmlInit_v2() {
    ++users;
    return success;
}

Result nvmlShutdown() {
    --users;
    return success;
}

Result nvmlDeviceGetHandleByPciBusId_v2(const char* address, const MockCard** device) {
    if (users == 0) return uninitialised;
    for (const MockCard& card : cards) {
        *device = &card;
        if (std::strcmp(card.address, address) == 0) return success;
    }
    return not_found;
}

Result nvmlDeviceGetTemperature(const MockCard* card, int sensor, unsigned* celsius) {
    *celsius = card->celsius;
    return sensor == 0 ? success : invalid_argument;
}

Result nvmlDeviceGetFanSpeed(const MockCard* card, unsigned* percent) {
    *percent = card->fan_percent;
    return *percent == 0 ? not_supported : success;
}

Result nvmlDeviceGetPowerUsage(const MockCard* card, unsigned* milliwatts) {
    *milliwatts = card->milliwatts;
    return success;
}
}
