#pragma once

#include <sys/auxv.h>

/// For aarch64 only, where a program must ask the kernel what the processor can do.
namespace adit::os {

inline bool has_aes_instructions() {
    return (getauxval(AT_HWCAP) & HWCAP_AES) != 0;
}

}  // namespace adit::os
