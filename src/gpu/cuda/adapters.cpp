#include "gpu/cuda/adapters.hpp"

#include "core/error.hpp"
#include "gpu/cuda/device.hpp"

namespace adit::gpu::cuda {

std::vector<Adapter> find_adapters() {
    int version = 0;
    int count = 0;
    check(driver().get_version(&version), "tell its version");
    check(driver().device_count(&count), "count the cards");
    if (count == 0) throw Error("the NVIDIA driver sees no card");
    const Compiler compiler(version / 1000);

    std::vector<Adapter> adapters;
    for (int i = 0; i < count; ++i) {
        Ordinal ordinal = 0;
        check(driver().device_get(&ordinal, i), "find a card");
        if (compiler.supports(sm_of(ordinal))) adapters.push_back(describe_card(ordinal, version, compiler));
    }
    if (adapters.empty()) throw Error("NVRTC {} no longer compiles for cards as old as these", compiler.version());
    return adapters;
}

}  // namespace adit::gpu::cuda
