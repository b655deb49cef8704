#pragma once

#include <functional>

#include "jsonl/input.hpp"
#include "search/processor.hpp"

namespace adit::jsonl {

/// Answers every line of `input` in order, and gives the number that came back with an error. `usual` is the algorithm
/// of lines that name none, or null.
u64 hash_stream(LineInput& input, const Algorithm* usual, Processor& processor, Reporter& reporter,
                const std::function<void(std::string_view)>& write, const std::stop_token& stop);

}  // namespace adit::jsonl
