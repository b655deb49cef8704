#pragma once

#include <mutex>
#include <vector>

#include "sensors/card_sensor.hpp"
#include "sensors/knob.hpp"

namespace adit::sensors {

/// Sets a card's power limit, clocks and fans, and puts them back. Any thread may call it, and waits for the driver.
class CardControl {
public:
    /// Changes nothing. Throws InputError if the card lacks a setting, or a value is outside the driver's range.
    CardControl(const std::string& pci_address, const Wishes& wishes, const Sources& sources = {});

    /// Sets each and reads it back. Gives "power limit 200 W, fan 70%", or throws Error. Call restore() in either case.
    std::string apply();

    bool has_memory_offset() const;

    /// Memory that runs too fast would spoil a dataset for as long as it is used. Throws Error.
    void suspend_memory_offset(bool is_suspended);

    /// Gives a sentence for each setting that could not be put back. Nothing is set after it.
    std::vector<std::string> restore();

private:
    struct Dial {
        Setting setting;
        Knob knob;
        double wanted = 0;
        bool is_changed = false;
    };

    /// Gives the reading.
    double turn(Dial& dial, double value) const;

    std::vector<Dial> dials_;
    std::mutex mutex_;
    bool is_restored_ = false;
};

}  // namespace adit::sensors
