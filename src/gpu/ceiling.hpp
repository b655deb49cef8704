#pragma once

#include <stop_token>

#include "gpu/card.hpp"
#include "gpu/source_builder.hpp"

// A ceiling is the hashes a second that a card would reach if an algorithm consisted only of what limits it. Each
// family times a kernel of kernels/ceiling.cl for some tenths of a second, on the memory that its searcher already
// holds.

namespace adit::gpu {

inline constexpr u32 ceiling_threads = 64;

inline Source ceiling_source(SourceBuilder& builder) {
    return builder.include("ceiling.cl").source();
}

/// Steps a second, summed over threads that fill the card many times over, of a kernel that takes `more` arguments.
double thread_step_rate(const Card& card, const Source& source, std::span<const Argument> more,
                        const std::stop_token& stop);

}  // namespace adit::gpu
