#pragma once

#include <type_traits>

#include "core/bytes.hpp"
#include "cpu/features.hpp"

/// Vector code is written once, with the compiler's vector types, and compiled for each instruction set.
namespace adit::cpu {

/// GCC drops the attribute of a bare alias template when that is a template's argument.
template <class T, size_t Bytes>
struct VectorOf {
    using Type [[gnu::vector_size(Bytes)]] = T;
};

template <class T, size_t Bytes>
using Vector = VectorOf<T, Bytes>::Type;

/// The size of an instruction set's vectors, as a type.
template <size_t Bytes>
using Width = std::integral_constant<size_t, Bytes>;

// Each of these inlines all that `body` calls, so that all of it is compiled for the one instruction set.

template <class Body>
[[gnu::flatten]] void run_portable(const Body& body) {
    body(Width<16>());
}

#ifdef __x86_64__
template <class Body>
[[gnu::flatten, gnu::target("avx2,bmi,bmi2")]] void run_avx2(const Body& body) {
    body(Width<32>());
}

template <class Body>
[[gnu::flatten, gnu::target("avx512f,avx512vl,avx512bw,avx512dq,bmi,bmi2")]] void run_avx512(const Body& body) {
    body(Width<64>());
}
#endif

/// Calls `body(width)`, compiled for the widest vectors that `features` allows.
template <class Body>
void run_vectorised([[maybe_unused]] const Features& features, const Body& body) {
#ifdef __x86_64__
    if (features.avx512) return run_avx512(body);
    if (features.avx2) return run_avx2(body);
#endif
    run_portable(body);
}

/// Reads a vector from an array of its elements, at any alignment.
template <class V, class T>
V load_vector(const T* elements) {
    return load<V>(reinterpret_cast<const u8*>(elements));
}

template <class V, class T>
void store_vector(T* elements, const V& vector) {
    store(reinterpret_cast<u8*>(elements), vector);
}

/// The remainder by a fixed divisor, from two multiplications (Lemire, Kaser and Kurz, 2019).
class Modulus {
public:
    explicit Modulus(u32 divisor) : divisor_(divisor), reciprocal_(~u64{0} / divisor + 1) {}

    u32 of(u32 n) const { return static_cast<u32>(multiply_high(reciprocal_ * n, divisor_)); }

private:
    u64 divisor_;
    u64 reciprocal_;
};

}  // namespace adit::cpu
