#include "sensors/nvml_knobs.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "core/error.hpp"

// The functions and their constants are those of NVIDIA's nvml.h.
namespace adit::sensors {
namespace {

constexpr int nvml_clock_graphics = 0;
constexpr int nvml_clock_memory = 2;
constexpr unsigned nvml_fan_policy_manual = 1;

std::string reason_for(NvmlResult result, const char* function) {
    switch (result) {
        case 3:
            return "the card does not support that";
        case 4:
            return "that needs root or an administrator";
        case 15:
            return "the card has fallen off the bus";
        default:
            return fmt::format("{} gave error {}", function, result);
    }
}

/// A function that takes a card first. All that a knob needs are looked up before it changes anything.
template <class... Arguments>
auto nvml_call(const NvmlCard& card, const char* name) {
    auto* const function = card.library.function<NvmlResult(NvmlDevice, Arguments...)>(name);
    return [function, name, device = card.device](Arguments... arguments) {
        if (const NvmlResult result = function(device, arguments...); result != nvml_success)
            throw Error("{}", reason_for(result, name));
    };
}

/// One that gives a value through its last argument.
template <class Value, class... Arguments>
auto nvml_getter(const NvmlCard& card, const char* name) {
    return [call = nvml_call<Arguments..., Value*>(card, name)](Arguments... arguments) {
        Value value{};
        call(arguments..., &value);
        return value;
    };
}

template <class Value>
Knob knob_in_range(const NvmlCard& card, const char* get_range, double steps_per_unit = 1) {
    Value least = 0;
    Value most = 0;
    nvml_call<Value*, Value*>(card, get_range)(&least, &most);
    return {.least = least / steps_per_unit, .most = most / steps_per_unit};
}

Knob power_knob(const NvmlCard& card) {
    const auto get = nvml_getter<unsigned>(card, "nvmlDeviceGetPowerManagementLimit");
    const auto set = nvml_call<unsigned>(card, "nvmlDeviceSetPowerManagementLimit");
    Knob knob = knob_in_range<unsigned>(card, "nvmlDeviceGetPowerManagementLimitConstraints", 1000);
    knob.usual = [card] { return nvml_getter<unsigned>(card, "nvmlDeviceGetPowerManagementDefaultLimit")() / 1000.0; };
    knob.read = [get] { return get() / 1000.0; };
    knob.write = [set](double watts) { set(static_cast<unsigned>(1000 * watts)); };
    knob.restore = [get, set, before = get()] {
        if (get() != before) set(before);
    };
    return knob;
}

/// NVML cannot tell of an earlier lock, so restoring one is unlocking.
Knob lock_knob(const NvmlCard& card, int clock, const char* lock_name, const char* unlock_name) {
    const auto get = nvml_getter<unsigned, int>(card, "nvmlDeviceGetClockInfo");
    const auto lock = nvml_call<unsigned, unsigned>(card, lock_name);
    const auto unlock = nvml_call<>(card, unlock_name);
    const auto is_locked = std::make_shared<bool>(false);
    return {.least = 1,
            .most = static_cast<double>(nvml_getter<unsigned, int>(card, "nvmlDeviceGetMaxClockInfo")(clock)),
            .read = [=] { return get(clock); },
            .write =
                [=](double megahertz) {
                    lock(static_cast<unsigned>(megahertz), static_cast<unsigned>(megahertz));
                    *is_locked = true;
                },
            .restore =
                [=] {
                    if (*is_locked) unlock();
                }};
}

/// These serve every performance state at once, and drivers older than their successors for one state each.
Knob offset_knob(const NvmlCard& card, const char* get_range, const char* get_name, const char* set_name) {
    const auto get = nvml_getter<int>(card, get_name);
    const auto set = nvml_call<int>(card, set_name);
    Knob knob = knob_in_range<int>(card, get_range);
    knob.read = get;
    knob.write = [set](double megahertz) { set(static_cast<int>(megahertz)); };
    knob.restore = [get, set, before = get()] {
        if (get() != before) set(before);
    };
    return knob;
}

Knob fan_knob(const NvmlCard& card) {
    const unsigned fans = nvml_getter<unsigned>(card, "nvmlDeviceGetNumFans")();
    if (fans == 0) throw Error("the card has no fan");
    const auto target = nvml_getter<unsigned, unsigned>(card, "nvmlDeviceGetTargetFanSpeed");
    const auto policy = nvml_getter<unsigned, unsigned>(card, "nvmlDeviceGetFanControlPolicy_v2");
    const auto set = nvml_call<unsigned, unsigned>(card, "nvmlDeviceSetFanSpeed_v2");
    const auto release = nvml_call<unsigned>(card, "nvmlDeviceSetDefaultFanSpeed_v2");
    const auto fixed_speed = [=](unsigned fan) {
        return policy(fan) == nvml_fan_policy_manual ? std::optional(target(fan)) : std::nullopt;
    };
    std::vector<std::optional<unsigned>> before(fans);
    for (unsigned fan = 0; fan < fans; ++fan) before[fan] = fixed_speed(fan);

    Knob knob = knob_in_range<unsigned>(card, "nvmlDeviceGetMinMaxFanSpeed");
    knob.read = [=] {
        unsigned slowest = target(0);
        for (unsigned fan = 1; fan < fans; ++fan) slowest = std::min(slowest, target(fan));
        return slowest;
    };
    knob.write = [=](double percent) {
        for (unsigned fan = 0; fan < fans; ++fan) set(fan, static_cast<unsigned>(percent));
    };
    knob.restore = [=] {
        for (unsigned fan = 0; fan < fans; ++fan)
            if (fixed_speed(fan) != before[fan]) before[fan] ? set(fan, *before[fan]) : release(fan);
    };
    return knob;
}

}  // namespace

Knob open_nvml_knob(const NvmlCard& card, Setting setting) {
    switch (setting) {
        case Setting::fan:
            return fan_knob(card);
        case Setting::power_limit:
            return power_knob(card);
        case Setting::core_clock:
            return lock_knob(card, nvml_clock_graphics, "nvmlDeviceSetGpuLockedClocks",
                             "nvmlDeviceResetGpuLockedClocks");
        case Setting::memory_clock:
            return lock_knob(card, nvml_clock_memory, "nvmlDeviceSetMemoryLockedClocks",
                             "nvmlDeviceResetMemoryLockedClocks");
        case Setting::core_offset:
            return offset_knob(card, "nvmlDeviceGetGpcClkMinMaxVfOffset", "nvmlDeviceGetGpcClkVfOffset",
                               "nvmlDeviceSetGpcClkVfOffset");
        case Setting::memory_offset:
            return offset_knob(card, "nvmlDeviceGetMemClkMinMaxVfOffset", "nvmlDeviceGetMemClkVfOffset",
                               "nvmlDeviceSetMemClkVfOffset");
    }
    return {};
}

}  // namespace adit::sensors
