#pragma once

#include <stop_token>

#include "algo/cryptonight/variant.hpp"
#include "cpu/cryptonight/compiled_program.hpp"
#include "cpu/features.hpp"
#include "hash/keccak.hpp"

/// The tuned forms of the stages in algo/cryptonight/reference.hpp. The loops throw Cancelled if `stop` fires.
namespace adit::cpu {

/// The most hashes that one thread interleaves.
inline constexpr size_t max_ways = 16;

/// One of them.
struct Way {
    Bytes input;
    keccak::State state{};
    std::span<u8> scratchpad;  ///< Aligned to 64 bytes.
};

// cn/gpu's stages, for any processor.
void vector_gpu_fill(const Way& way, const Features& features);
void vector_gpu_loop(const cryptonight::Variant& variant, const Way& way, const Features& features,
                     const std::stop_token& stop);

// These need Features::aes.
void aes_fill(const cryptonight::Variant& variant, std::span<Way> ways, const Features& features);
void aes_absorb(const cryptonight::Variant& variant, std::span<Way> ways, const Features& features);

/// Only Base::r needs a `program`. Returns false, having done nothing, for a mix of properties that has no tuned loop.
bool aes_loop(const cryptonight::Variant& variant, std::span<const Way> ways, const CompiledProgram* program,
              const std::stop_token& stop);

}  // namespace adit::cpu
