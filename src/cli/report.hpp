#pragma once

#include <map>

#include "cli/commands.hpp"

namespace adit::cli {

/// What a self-test has found out about the CPU's verifier or about one device.
struct Findings {
    std::string title;
    std::string driver;
    u64 passed = 0;
    std::map<std::string_view, std::string> failures;  ///< Their causes, by algorithm.
    std::map<std::string_view, std::string> rates;     ///< In words, by algorithm.
};

/// Measures `algorithm` on all devices that have passed its check, at once, and adds a line to their findings, which
/// are by device number. Gives the number of devices that then failed or hashed wrongly.
u64 add_rates(std::map<size_t, Findings>& devices, const Algorithm& algorithm, const Settings& settings,
              Context& context);

/// One block for a bug report. It names neither the machine nor its user.
std::string report_text(const Findings& verifier, const std::map<size_t, Findings>& devices);

}  // namespace adit::cli
