#include "gpu/opencl/api.hpp"

#include <array>

#include "core/error.hpp"

namespace adit::gpu::opencl {

const Api& api() {
    static const Api loaded = [] {
        const auto library = SharedLibrary::open(os::opencl_libraries());
        if (!library) throw Error("OpenCL is not installed ({} was not found)", os::opencl_libraries().front());
        return Api{*library};
    }();
    return loaded;
}

void check(cl_int status, std::string_view action) {
    if (status == CL_SUCCESS) return;
    if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY ||
        status == CL_INVALID_BUFFER_SIZE)
        throw OutOfMemory("OpenCL has too little memory to {} (error {})", action, status);
    if (status == CL_OUT_OF_RESOURCES) throw OutOfResources("OpenCL failed to {} (error {})", action, status);
    throw Error("OpenCL failed to {} (error {})", action, status);
}

}  // namespace adit::gpu::opencl
