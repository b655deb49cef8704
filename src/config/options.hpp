#pragma once

#include <span>
#include <string>
#include <variant>

#include "config/settings.hpp"

namespace adit::config {

/// One bit for each Command.
using Commands = u32;

template <class... More>
constexpr Commands set_of(More... commands) {
    return ((Commands{1} << static_cast<u32>(commands)) | ...);
}

using SetGeneral = void (*)(Settings&, std::string_view);
using SetPool = void (*)(pool::PoolSettings&, std::string_view);
using SetGpu = void (*)(miner::CardOptions&, std::string_view);

/// What an option means, in a line.
struct Help {
    constexpr Help(const char* usual) : text(usual) {}  // NOLINT(google-explicit-constructor)
    constexpr Help(std::string_view meaning, bool rare) : text(meaning), is_rare(rare) {}

    std::string_view text;
    bool is_rare = false;  ///< `--help` leaves it to the man page and the manual.
};

/// One of adit's own options. Other miners' flags and the configuration file are translated into these.
struct Option {
    std::string_view name;
    std::string_view letter;  ///< The short form, if there is one.
    std::string_view value;   ///< What help calls its value; empty if it takes none.
    Commands commands;
    Help help;
    std::variant<SetGeneral, SetPool, SetGpu> set;
    bool is_for_every_pool = false;  ///< A SetPool is otherwise for the pool that was named last.
};

std::span<const Option> options();

/// By long or short name. Null if there is none.
const Option* find_option(std::string_view name);

/// Such an option is never suggested in place of a mistyped one.
bool lessens_safety(std::string_view name);

/// on, off, true, false, 1 or 0, in any letter case. Nothing for another word.
std::optional<bool> as_switch(std::string_view text);

/// The same, but throws InputError for another word.
bool parse_switch(std::string_view text);

/// An option as it was given.
struct Argument {
    const Option* option;
    std::string value;
    GpuScope scope;
    std::string spelling;            ///< What the user called it, for messages.
    bool is_for_every_pool = false;  ///< Even if its option is not.
};

/// Throws InputError for a bad value. An option that is about a pool sets `pool`.
void apply(const Argument& argument, Settings& settings, pool::PoolSettings& pool);

/// The same, with the option's spelling before the message of an error.
void apply_as_spelled(const Argument& argument, Settings& settings, pool::PoolSettings& pool);

}  // namespace adit::config
