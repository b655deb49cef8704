#pragma once

#include "cpu/simd.hpp"
#include "hash/aes.hpp"

// A function that encrypts is marked ADIT_USES_AES, and runs only with Features::aes.
#ifdef __x86_64__
#include <immintrin.h>
#define ADIT_USES_AES [[gnu::target("aes,sse4.1")]]
#elif defined(__aarch64__)
#include <arm_neon.h>
#define ADIT_USES_AES [[gnu::target("+crypto")]]
#else
#define ADIT_USES_AES
#endif

namespace adit::cpu {

using AesBlock = Vector<u64, 16>;

/// aes::round() by the processor's instructions.
ADIT_USES_AES inline void encrypt_round(AesBlock& x, const AesBlock& key) {
#ifdef __x86_64__
    x = reinterpret_cast<AesBlock>(_mm_aesenc_si128(reinterpret_cast<__m128i>(x), reinterpret_cast<__m128i>(key)));
#elif defined(__aarch64__)
    // Arm's round begins with its key. In a run of rounds the compiler moves each key into the next.
    x = reinterpret_cast<AesBlock>(vaesmcq_u8(vaeseq_u8(reinterpret_cast<uint8x16_t>(x), uint8x16_t{}))) ^ key;
#else
    x = std::bit_cast<AesBlock>(aes::round(std::bit_cast<aes::Block>(x), std::bit_cast<aes::Block>(key)));
#endif
}

#ifdef __x86_64__
using TwoAesBlocks = Vector<u64, 32>;

/// Needs Features::vaes.
[[gnu::target("vaes,avx2")]] inline void encrypt_round(TwoAesBlocks& x, const TwoAesBlocks& key) {
    x = reinterpret_cast<TwoAesBlocks>(
        _mm256_aesenc_epi128(reinterpret_cast<__m256i>(x), reinterpret_cast<__m256i>(key)));
}
#endif

}  // namespace adit::cpu
