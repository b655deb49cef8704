#pragma once

#include <functional>

#include "config/options.hpp"

namespace adit::config {

/// Which of the words after a flag belong to it.
enum class Takes {
    nothing,
    value,
    optional_number,
    optional_word,
    numbers,  ///< All that follow, which become one list with commas.
};

/// A command line on its way into adit's own options.
struct Translation {
    std::vector<Argument> arguments;
    std::optional<std::string> operand;  ///< The word that belongs to no flag.
    std::vector<std::string> notes;
    std::optional<Command> command;  ///< Some flags stand for one.
    std::string flag;                ///< The one that is being translated.
    bool has_exit_pool = false;

    /// Genoil's miner and early ethminer spread a pool over several flags.
    std::vector<std::string> old_pools;
    std::string old_scheme = "stratum";

    /// `name` is one of adit's own options.
    void add(std::string_view name, std::string_view value = {}, const GpuScope& scope = {});
};

/// Flags of ethminer, Genoil's miner, XMRig, xmr-stak or ccminer that mean one thing to adit.
struct ForeignFlag {
    std::string_view names;  ///< Separated by blanks. One that ends in * stands for all that begin so.
    Takes takes;
    std::function<void(Translation&, std::string_view value)> translate;  ///< Throws InputError to refuse.
};

std::span<const ForeignFlag> foreign_flags();

/// Null if there is none. It goes before an own option of the same name, whose syntax it widens.
const ForeignFlag* find_foreign_flag(std::string_view name);

/// If the line named its pools the old way, throws an InputError that shows them as -P.
void refuse_old_pools(const Translation& translation);

}  // namespace adit::config
