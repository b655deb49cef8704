#include "gpu/shared_library.hpp"

#include <dlfcn.h>

#include "core/error.hpp"

namespace adit::gpu {

std::optional<SharedLibrary> SharedLibrary::open(std::span<const std::string> names) {
    for (const std::string& name : names)
        if (void* const handle = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)) return SharedLibrary(handle, name);
    return std::nullopt;
}

void* SharedLibrary::address_of(const char* symbol) const {
    void* const address = dlsym(handle_, symbol);
    if (address == nullptr) throw Error("{} lacks {}, so it is too old", name_, symbol);
    return address;
}

}  // namespace adit::gpu
