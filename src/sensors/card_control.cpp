#include "sensors/card_control.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <thread>
#include <utility>

#include <fmt/ranges.h>

#include "core/error.hpp"
#include "sensors/hwmon.hpp"
#include "sensors/nvml_knobs.hpp"

namespace adit::sensors {
namespace {

struct Kind {
    std::string_view name;
    std::string_view unit;
    double step;  ///< A driver may round by less than this.
    /// NVML tells the present clock and not its lock, and a card that idles or is throttled runs below that.
    bool may_read_lower = false;

    std::string text(double value) const { return fmt::format("{:g}{}", value, unit); }
    bool agrees(double reading, double value) const {
        return reading < value + step && (may_read_lower || reading > value - step);
    }
};

const Kind& kind_of(Setting setting) {
    static constexpr std::array kinds{Kind{"fan speed", "%", 2},
                                      Kind{"power limit", " W", 1},
                                      Kind{"core clock", " MHz", 16, true},
                                      Kind{"memory clock", " MHz", 16, true},
                                      Kind{"core offset", " MHz", 15},
                                      Kind{"memory offset", " MHz", 2}};
    return kinds.at(static_cast<size_t>(setting));
}

Knob open_knob(Setting setting, const std::string& pci_address, const Sources& sources) {
    if (pci_address.empty()) throw Error("its driver gives no PCI address");
    if (std::optional<Knob> cap = open_power_cap(sources.pci_devices / pci_address)) {
        if (setting != Setting::power_limit) throw Error("on a Radeon, adit sets only the power limit");
        return std::move(*cap);
    }
    const std::optional<NvmlCard> card = find_nvml_card(sources.nvml_library, pci_address);
    if (!card) throw Error("neither NVIDIA's management library nor Linux's amdgpu driver offers this card");
    return open_nvml_knob(*card, setting);
}

}  // namespace

CardControl::CardControl(const std::string& pci_address, const Wishes& wishes, const Sources& sources) {
    for (const auto& [setting, wish] : wishes) {
        const Kind& kind = kind_of(setting);
        try {
            Knob knob = open_knob(setting, pci_address, sources);
            const double wanted = std::round(wish.is_percent_of_usual ? knob.usual() * wish.value / 100 : wish.value);
            if (wanted < knob.least || wanted > knob.most)
                throw Error("the driver allows {:g} to {}, not {}", knob.least, kind.text(knob.most),
                            kind.text(wanted));
            dials_.push_back({setting, std::move(knob), wanted});
        } catch (const Error& error) {
            throw InputError("its {} cannot be set: {}", kind.name, error.what());
        }
    }
}

double CardControl::turn(Dial& dial, double value) const try {
    if (is_restored_) throw Cancelled();
    const Kind& kind = kind_of(dial.setting);
    dial.is_changed = true;  // A failure may come after the first of several fans.
    dial.knob.write(value);
    // A clock takes a moment to follow.
    for (int looks_left = 10;; --looks_left) {
        const double reading = dial.knob.read();
        if (kind.agrees(reading, value)) return reading;
        if (looks_left == 0) throw Error("it reads back as {}", kind.text(reading));
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
} catch (const Error& error) {
    const Kind& kind = kind_of(dial.setting);
    throw Error("its {} could not be set to {}: {}", kind.name, kind.text(value), error.what());
}

std::string CardControl::apply() {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> parts;
    for (Dial& dial : dials_) {
        const Kind& kind = kind_of(dial.setting);
        const double reading = turn(dial, dial.wanted);
        parts.push_back(fmt::format("{} {}", kind.name, kind.text(dial.wanted)));
        if (reading != dial.wanted) parts.back() += fmt::format(" (it reads {})", kind.text(reading));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

bool CardControl::has_memory_offset() const {
    return std::ranges::count(dials_, Setting::memory_offset, &Dial::setting) > 0;
}

void CardControl::suspend_memory_offset(bool is_suspended) {
    const std::scoped_lock lock(mutex_);
    for (Dial& dial : dials_)
        if (dial.setting == Setting::memory_offset) turn(dial, is_suspended ? 0 : dial.wanted);
}

std::vector<std::string> CardControl::restore() {
    const std::scoped_lock lock(mutex_);
    is_restored_ = true;
    std::vector<std::string> failures;
    // An offset that is stable under a lock may not be without it, so the offsets go first.
    for (Dial& dial : std::views::reverse(dials_)) {
        try {
            if (std::exchange(dial.is_changed, false)) dial.knob.restore();
        } catch (const Error& error) {
            failures.push_back(
                fmt::format("its {} could not be restored: {}", kind_of(dial.setting).name, error.what()));
        }
    }
    return failures;
}

}  // namespace adit::sensors
