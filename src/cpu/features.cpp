#include "cpu/features.hpp"

#include <utility>

#ifdef __x86_64__
#include <cpuid.h>
#elif defined(__aarch64__)
#include "os/arm.hpp"
#endif

namespace adit::cpu {

Features Features::detect() {
    Features features;
#ifdef __x86_64__
    features.aes = __builtin_cpu_supports("aes") && __builtin_cpu_supports("sse4.1");
    features.avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    features.avx512 = features.avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
    // Not every compiler's builtin knows VAES.
    unsigned other = 0;
    unsigned ecx = 0;
    __get_cpuid_count(7, 0, &other, &other, &ecx, &other);
    features.vaes = features.aes && features.avx2 && (ecx & bit_VAES) != 0;
    features.generated_code = features.aes;
#elif defined(__aarch64__)
    features.aes = os::has_aes_instructions();
#endif
    return features;
}

std::string Features::describe() const {
    std::string text;
    for (const auto& [present, name] : {std::pair{aes, "AES"}, {vaes, "VAES"}, {avx2, "AVX2"}, {avx512, "AVX-512"}})
        if (present) text.append(text.empty() ? "" : ", ").append(name);
    return text.empty() ? "portable code" : text;
}

}  // namespace adit::cpu
