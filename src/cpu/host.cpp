#include "cpu/host.hpp"

#include "core/text.hpp"
#include "os/memory.hpp"
#include "os/processors.hpp"

namespace adit::cpu {

Host Host::detect() {
    const os::Processors processors = os::usable_processors();
    return {printable(processors.model), processors.threads, processors.cache_bytes, os::installed_memory()};
}

}  // namespace adit::cpu
