#pragma once

#include <map>

#include "config/clues.hpp"
#include "config/options.hpp"

namespace adit::config {

/// A command line on its way into adit's own options.
struct Translation {
    Clues clues;
    std::vector<Argument> arguments;
    std::optional<std::string> operand;  ///< The word that belongs to no flag.
    std::vector<std::string> notes;
    std::optional<Command> command;  ///< Some flags stand for one.
    std::string flag;                ///< The one that is being translated.
    bool has_exit_pool = false;

    /// Genoil's miner and early ethminer spread a pool over several flags.
    std::vector<std::string> old_pools;
    std::string old_scheme = "stratum";

    std::map<size_t, std::vector<Argument>> backups;  ///< By their place after the first pool.
    std::vector<std::string> ignored;

    /// `name` is one of adit's own options.
    void add(std::string_view name, std::string_view value = {}, const GpuScope& scope = {});

    /// For flags that say which pool they are for, wherever they stand. The first pool has the place 0.
    void add_for_pool(size_t place, std::string_view name, std::string_view value = {});

    void ignore(std::string_view advice = {});

    /// Whether this own option has been added.
    bool has(std::string_view name) const;

    /// Settles what depends on the whole line. Throws InputError.
    void finish();
};

}  // namespace adit::config
