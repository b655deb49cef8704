#pragma once

#include "config/settings.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "miner/context.hpp"

namespace adit::cli {

using config::Command;
using config::Settings;
using engine::Seconds;
using miner::Context;
using miner::Log;
using miner::Tone;

/// Writes a result to standard output at once. Throws Error if that fails, as on a full disk.
void print(std::string_view text);

// The commands. Each gives the exit status, or throws.
int run_mine(const Settings& settings, Context& context);
int run_demo(const Settings& settings, Context& context);
int run_pool(const Settings& settings, Context& context);
int run_bench(const Settings& settings, Context& context);
int run_hash(const Settings& settings, Context& context);
int run_verify(const Settings& settings, Context& context);
int run_devices(const Settings& settings, Context& context);
int run_algorithms(const Settings& settings, Context& context);
int run_selftest(const Settings& settings, Context& context);

}  // namespace adit::cli
