#pragma once

#include "algo/hasher.hpp"
#include "search/processor.hpp"

namespace adit::cli {

/// Compares a processor's hashes and hits with the CPU's, on a small made-up epoch or a cut-down variant and for two
/// programs where the algorithm has them. Throws an Error that names the first difference.
void check_device(Processor& processor, const Algorithm& algorithm, Hasher& hasher, Reporter& reporter,
                  const std::stop_token& stop);

}  // namespace adit::cli
