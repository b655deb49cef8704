#include "core/shared_library.hpp"

#include "core/error.hpp"
#include "os/libraries.hpp"

namespace adit {

std::optional<SharedLibrary> SharedLibrary::open(std::span<const std::string> names) {
    for (const std::string& name : names)
        if (void* const handle = os::open_library(name)) return SharedLibrary(handle, name);
    return std::nullopt;
}

void* SharedLibrary::address_of(const char* symbol) const {
    void* const address = os::symbol_in(handle_, symbol);
    if (address == nullptr) throw Error("{} lacks {}, so it is too old", name_, symbol);
    return address;
}

}  // namespace adit
