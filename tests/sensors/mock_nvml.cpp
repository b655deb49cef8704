// Stands in for NVIDIA's management library. Its cards are not in their PCI order; the first has no fan.
// With OLD_DRIVER it has no fields.
#include <array>
#include <cstring>
#include <optional>

namespace {

struct MockCard {
    const char* address;
    unsigned celsius;
    unsigned fan_percent;
    unsigned milliwatts;
    std::optional<unsigned> memory_celsius;
};

constexpr std::array<MockCard, 3> cards{{{"0000:0a:00.0", 71, 0, 312'500, 86},
                                         {"0000:01:00.0", 58, 45, 120'250, std::nullopt},
                                         {"0000:0b:00.0", 60, 50, 100'000, 0}}};

/// nvmlFieldValue_t
struct Field {
    unsigned id;
    unsigned scope;
    long long timestamp;
    long long latency;
    int type;
    int result;
    union {
        double real;
        unsigned number;
    };
};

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

#ifndef OLD_DRIVER
/// The call succeeds even where a field does not, and leaves rubbish in the bytes that mean nothing.
Result nvmlDeviceGetFieldValues(const MockCard* card, int count, Field* fields) {
    for (Field* field = fields; field != fields + count; ++field) {
        field->type = 1;
        field->result = field->id == 82 && card->memory_celsius ? success : not_supported;
        field->real = 1e100;
        field->number = card->memory_celsius.value_or(999);
    }
    return success;
}
#endif
}
