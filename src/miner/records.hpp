#pragma once

#include "gpu/disk_cache.hpp"
#include "miner/roster.hpp"
#include "miner/settings.hpp"

// What one process of adit knows from those before it.
namespace adit::miner {

/// What a process hands, in its environment, to the one that replaces it or that tries a card for it.
struct Handover {
    static constexpr const char* variable = "ADIT_HANDOVER";

    /// Nothing in a process that adit did not start.
    static std::optional<Handover> received();
    std::string text() const;

    u32 restarts = 0;  ///< In a row.
    Roster roster;
};

/// What outlasts a run and a reboot, in the user's cache folder. Where that cannot be written, nothing does.
class Records {
public:
    explicit Records(const Settings& settings);

    Roster roster() const;
    void keep(const Roster& roster) const;

    /// Whether the reboot program has been run for a card, which has not mined well since.
    bool has_had_reboot(const ProcessorInfo& card) const;
    void set_had_reboot(const ProcessorInfo& card, bool has_had) const;

private:
    gpu::DiskCache files_;
};

}  // namespace adit::miner
