#pragma once

#include <array>
#include <string_view>

namespace adit::gpu {

/// How the threads that share a hash pass words to each other in the portable kernels: see kernels/teams.cl.
/// Local memory works everywhere, but only with barriers for the whole work group.
enum class Exchange { local_memory, warp, wavefront, intel_sub_group, sub_group };

struct ExchangeNames {
    std::string_view macro;
    std::string_view words;  ///< For the log.
};

constexpr ExchangeNames names_of(Exchange exchange) {
    return std::to_array<ExchangeNames>({{"EXCHANGE_LOCAL_MEMORY", "local memory"},
                                         {"EXCHANGE_WARP", "CUDA's warps"},
                                         {"EXCHANGE_WAVEFRONT", "AMD's wavefronts"},
                                         {"EXCHANGE_INTEL_SUB_GROUP", "Intel's sub-groups"},
                                         {"EXCHANGE_SUB_GROUP", "OpenCL's sub-groups"}})
        .at(static_cast<size_t>(exchange));
}

}  // namespace adit::gpu
