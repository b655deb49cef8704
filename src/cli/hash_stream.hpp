#pragma once

#include <functional>

#include "cli/line_reader.hpp"
#include "search/processor.hpp"

namespace adit::cli {

/// Answers every line of `input` in order, and gives the number that came back with an error. `usual` is the algorithm
/// of lines that name none, or null.
u64 hash_stream(LineReader& input, const Algorithm* usual, Processor& processor, Reporter& reporter,
                const std::function<void(std::string_view)>& write, const std::stop_token& stop);

}  // namespace adit::cli
