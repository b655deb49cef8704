// Stands in for NVIDIA's management library, and records each change in the journal. Every card begins at 220 of 100 to
// 250 W, with a core offset of 30 MHz and the second of its two fans fixed at 40%. The file `nvml` holds a fault:
//   denied  Offsets cannot be set.
//   deaf    A new power limit is accepted, and has no effect.
//   hung    Card a0's power limit cannot be put back, for the call never returns.
#include <array>
#include <map>
#include <mutex>
#include <thread>

#include "folder.hpp"

namespace {

struct Card {
    void tell(const std::string& what, int value) const {
        adit::mock::record("set " + bus + " " + what + " " + std::to_string(value));
    }

    std::string bus;
    unsigned milliwatts = 220'000;
    std::array<unsigned, 3> locks{};  ///< By nvmlClockType_t.
    int core_offset = 30;
    int memory_offset = 0;
    std::array<unsigned, 2> fixed_fans{0, 40};
};

enum Result { success = 0, invalid_argument = 2, no_permission = 4 };

bool has_fault(const char* fault) {
    return adit::mock::setting("nvml") == fault;
}

template <class Value>
Result give(Value* place, Value value) {
    *place = value;
    return success;
}

template <class Value>
Result give_range(Value* least, Value* most, std::array<Value, 2> range) {
    *least = range[0];
    return give(most, range[1]);
}

Result lock_clock(Card* card, int clock, unsigned least, unsigned most) {
    card->tell(clock == 0 ? "core-clock" : "memory-clock", static_cast<int>(most));
    card->locks.at(clock) = most / 15 * 15;
    return least == most ? success : invalid_argument;
}

Result set_offset(Card* card, int& offset, const char* name, int megahertz) {
    if (has_fault("denied")) return no_permission;
    card->tell(name, megahertz);
    return give(&offset, megahertz);
}

}  // namespace

// clang-format off
extern "C" {

Result nvmlInit_v2() { return success; }
Result nvmlShutdown() { return success; }

Result nvmlDeviceGetHandleByPciBusId_v2(const char* address, Card** device) {
    static std::mutex mutex;
    static auto& cards = *new std::map<std::string, Card>;
    const std::scoped_lock lock(mutex);
    return give(device, &cards.try_emplace(address, Card{std::string(address).substr(5, 2)}).first->second);
}

Result nvmlDeviceGetTemperature(Card*, int, unsigned* celsius) { return give(celsius, 70U); }
Result nvmlDeviceGetFanSpeed(Card*, unsigned* percent) { return give(percent, 55U); }
Result nvmlDeviceGetPowerUsage(Card*, unsigned* milliwatts) { return give(milliwatts, 120'000U); }

Result nvmlDeviceGetPowerManagementLimit(Card* card, unsigned* limit) { return give(limit, card->milliwatts); }
Result nvmlDeviceGetPowerManagementDefaultLimit(Card*, unsigned* limit) { return give(limit, 240'000U); }
Result nvmlDeviceGetPowerManagementLimitConstraints(Card*, unsigned* least, unsigned* most) {
    return give_range(least, most, {100'000, 250'000});
}
Result nvmlDeviceSetPowerManagementLimit(Card* card, unsigned limit) {
    while (has_fault("hung") && card->bus == "a0" && limit == 220'000) std::this_thread::sleep_for(std::chrono::seconds(1));
    if (has_fault("deaf")) return success;
    card->tell("watts", static_cast<int>(limit / 1000));
    return give(&card->milliwatts, limit);
}

Result nvmlDeviceGetMaxClockInfo(Card*, int clock, unsigned* megahertz) { return give(megahertz, clock == 0 ? 2100U : 7000U); }
Result nvmlDeviceGetClockInfo(Card* card, int clock, unsigned* megahertz) {
    return card->locks.at(clock) > 0 ? give(megahertz, card->locks.at(clock)) : nvmlDeviceGetMaxClockInfo(card, clock, megahertz);
}
Result nvmlDeviceSetGpuLockedClocks(Card* card, unsigned least, unsigned most) { return lock_clock(card, 0, least, most); }
Result nvmlDeviceResetGpuLockedClocks(Card* card) { return lock_clock(card, 0, 0, 0); }
Result nvmlDeviceSetMemoryLockedClocks(Card* card, unsigned least, unsigned most) { return lock_clock(card, 2, least, most); }
Result nvmlDeviceResetMemoryLockedClocks(Card* card) { return lock_clock(card, 2, 0, 0); }

Result nvmlDeviceGetGpcClkMinMaxVfOffset(Card*, int* least, int* most) { return give_range(least, most, {-1000, 1000}); }
Result nvmlDeviceGetGpcClkVfOffset(Card* card, int* offset) { return give(offset, card->core_offset); }
Result nvmlDeviceSetGpcClkVfOffset(Card* card, int offset) { return set_offset(card, card->core_offset, "core-offset", offset); }
Result nvmlDeviceGetMemClkMinMaxVfOffset(Card*, int* least, int* most) { return give_range(least, most, {-2000, 6000}); }
Result nvmlDeviceGetMemClkVfOffset(Card* card, int* offset) { return give(offset, card->memory_offset); }
Result nvmlDeviceSetMemClkVfOffset(Card* card, int offset) { return set_offset(card, card->memory_offset, "memory-offset", offset); }

Result nvmlDeviceGetNumFans(Card*, unsigned* fans) { return give(fans, 2U); }
Result nvmlDeviceGetMinMaxFanSpeed(Card*, unsigned* least, unsigned* most) { return give_range(least, most, {30, 100}); }
Result nvmlDeviceGetFanControlPolicy_v2(Card* card, unsigned fan, unsigned* policy) {
    return give(policy, card->fixed_fans.at(fan) > 0 ? 1U : 0U);
}
Result nvmlDeviceGetTargetFanSpeed(Card* card, unsigned fan, unsigned* percent) {
    return give(percent, card->fixed_fans.at(fan) > 0 ? card->fixed_fans.at(fan) : 55U);
}
Result nvmlDeviceSetFanSpeed_v2(Card* card, unsigned fan, unsigned percent) {
    card->tell("fan" + std::to_string(fan), static_cast<int>(percent));
    return give(&card->fixed_fans.at(fan), percent);
}
Result nvmlDeviceSetDefaultFanSpeed_v2(Card* card, unsigned fan) { return nvmlDeviceSetFanSpeed_v2(card, fan, 0); }
}
// clang-format on
