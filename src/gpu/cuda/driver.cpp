#include "gpu/cuda/driver.hpp"

#include "gpu/driver_call.hpp"

namespace adit::gpu::cuda {
namespace {

std::string describe(const Driver& api, Result result) {
    const char* text = nullptr;
    api.get_error_string(result, &text);
    return fmt::format("{} (error {})", text != nullptr ? text : "unknown error", result);
}

Driver open_driver() {
    const auto library = SharedLibrary::open(os::cuda_libraries());
    if (!library) throw Error("no NVIDIA driver is installed ({} was not found)", os::cuda_libraries().front());
    Driver api{*library};
    const Result result = api.init(0);
    if (result == error_no_device || result == error_stub_library)
        throw Error("the NVIDIA driver sees no card: {}", describe(api, result));
    if (result != success) throw DriverFault("the NVIDIA driver did not start: {}", describe(api, result));
    return api;
}

}  // namespace

const Driver& driver() {
    static const Driver api = open_driver();
    return api;
}

void check(Result result, std::string_view action) {
    if (result == success) return;
    if (result == error_out_of_memory) throw OutOfMemory("CUDA has too little memory to {}", action);
    throw Error("CUDA failed to {}: {}", action, describe(driver(), result));
}

}  // namespace adit::gpu::cuda
