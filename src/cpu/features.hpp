#pragma once

#include <string>

namespace adit::cpu {

/// The optional abilities of a processor that hashing uses. With none of them it runs portable code.
struct Features {
    bool aes = false;             ///< AES-NI with SSE4.1, or Arm's AES instructions.
    bool avx2 = false;            ///< With BMI1 and BMI2.
    bool avx512 = false;          ///< F, VL, BW and DQ. It implies `avx2`.
    bool vaes = false;            ///< AES on wide vectors. It implies `aes` and `avx2`.
    bool generated_code = false;  ///< Whether to try compiling cn/r's program. It implies `aes`.

    /// All that this processor and its operating system allow.
    static Features detect();

    /// "AES, AVX2", or "portable code".
    std::string describe() const;

    bool operator==(const Features&) const = default;
};

}  // namespace adit::cpu
