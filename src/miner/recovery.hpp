#pragma once

#include "core/error.hpp"
#include "engine/policy.hpp"
#include "miner/context.hpp"

// How a rig is looked after: the engine's policy, and the restart of the whole process.
namespace adit::miner {

/// Only `mine` recovers from errors. The other commands are there to show them.
engine::Policy policy_for(Context& context, std::span<const engine::Device> devices);

/// A device has stopped, and only a new process can bring its driver back.
class DriverLost : public Error {
public:
    using Error::Error;
};

/// A run that is bounded by time or shares does not, since it would start counting again.
bool restarts_its_process(const Settings& settings);

/// How many restarts in a row there have been, given the count that the last process left in the environment.
u32 restarts_in_a_row(std::string_view inherited_count, Seconds age_of_process);

/// Replaces the process with a new one that has the same arguments. Throws Error, with the reason, if that has been
/// done too often or cannot be done.
[[noreturn]] void restart_process(const DriverLost& reason, char** arguments, Seconds age_of_process, Log& log);

}  // namespace adit::miner
