#include "gpu/octopus/transform.hpp"

#include "algo/octopus/reference.hpp"

// Point k is a (z + s)^2 + d, where z is w^k. So the values of f come in three steps, and each is a scale followed by a
// Hankel matrix, whose number in row n and column j depends only on n + j:
//
// 1. g(y) = f(y + d). With the highest first, n! g[n] is the sum of j! f[j] d^(j - n) / (j - n)!.
// 2. h(z) = g(a (z + s)^2). Likewise m! h[m] is the sum of (2n)! a^n g[n] s^(2n - m) / (2n - m)!. There is a matrix for
//    the even m, and one for the odd.
// 3. h(w^k). For m = 2u + p, the exponent m k is (u + k)^2 + p (u + k), less u^2 + p u, less k^2. Again there is a
//    matrix for each p, and the last term is left for a last scale.

namespace adit::gpu {
namespace {

using octopus::multiply;
using octopus::power;
using octopus::prime;
using octopus::terms;

using Numbers = std::vector<u32>;

constexpr u32 table_rows = 18;
constexpr u32 spectrum_terms = 2 * terms;

u32 inverse(u32 number) {
    return power(number, prime - 2);
}

/// Of order `order`.
u32 root_of_unity(u32 order) {
    return power(11, (prime - 1) / order);
}

template <class Function>
Numbers numbers_from(u32 count, const Function& number_at) {
    Numbers numbers(count);
    for (u32 i = 0; i < count; ++i) numbers[i] = number_at(i);
    return numbers;
}

/// 1, and then each the last times `step` of its place.
template <class Function>
Numbers running_product(u32 count, const Function& step) {
    u32 product = 1;
    return numbers_from(count, [&](u32 i) { return i == 0 ? 1 : product = multiply(product, step(i)); });
}

Numbers powers_of(u32 base, u32 count) {
    return running_product(count, [=](u32) { return base; });
}

/// `base` to the power i^2 + p i.
Numbers chirp(u32 base, u32 p, u32 count) {
    const Numbers powers = powers_of(base, 2 * count);
    return running_product(count, [&](u32 i) { return powers[2 * i - 1 + p]; });
}

/// What no job changes.
struct TransformConstants {
    Numbers roots = powers_of(root_of_unity(spectrum_terms), spectrum_terms);
    Numbers factorials = running_product(spectrum_terms, [](u32 i) { return i; });
    Numbers over_factorials = numbers_from(spectrum_terms, [this](u32 i) { return inverse(factorials[i]); });
};

const TransformConstants& transform_constants() {
    static const TransformConstants constants;
    return constants;
}

/// The numbers whose transform is `diagonals`.
Numbers spectrum_of(Numbers diagonals) {
    const Numbers& roots = transform_constants().roots;
    Numbers next(spectrum_terms);
    for (u32 span = terms; span > 0; span /= 2, std::swap(diagonals, next)) {
        for (u32 first = 0; first < terms; first += span) {
            const u32 root = roots[(spectrum_terms - first) % spectrum_terms];
            for (u32 i = first; i < first + span; ++i) {
                const u32 term = multiply(diagonals[first + i + span], root);
                next[i] = (diagonals[first + i] + term) % prime;
                next[i + terms] = (diagonals[first + i] + prime - term) % prime;
            }
        }
    }
    const u32 share = inverse(spectrum_terms);
    return numbers_from(spectrum_terms, [&](u32 k) { return multiply(diagonals[k], share); });
}

/// As the kernel's times() takes it.
u32 nearest_to_zero(u32 number) {
    return number > prime / 2 ? number - prime : number;
}

class TransformTables {
public:
    /// A load gives each lane four of its numbers.
    template <class Function>
    void add_row(const Function& number_at) {
        std::array<u32, terms> row{};
        for (u32 n = 0; n < terms; ++n) row[n / 128 * 128 + n % 32 * 4 + n / 32 % 4] = nearest_to_zero(number_at(n));
        bytes.insert(bytes.end(), bytes_of(row).begin(), bytes_of(row).end());
    }

    /// `diagonal_at` takes the sum of row and column. The scale comes after the matrix.
    template <class Diagonal, class Scale>
    void add_matrix(const Diagonal& diagonal_at, const Scale& scale_at) {
        const Numbers spectrum = spectrum_of(numbers_from(spectrum_terms, diagonal_at));
        for (const u32 p : {1, 0}) add_row([&](u32 k) { return spectrum[2 * k + p]; });
        add_row(scale_at);
    }

    Bytes bytes;
};

}  // namespace

void include_transform(SourceBuilder& builder) {
    Numbers roots = powers_of(root_of_unity(32), 16);
    std::ranges::transform(roots, roots.begin(), nearest_to_zero);
    builder.define("JOB_TABLE_BLOCKS", table_rows * terms / 4).define_list("LANE_ROOTS", roots);
    builder.include("octopus/transform.cl");
}

Bytes transform_tables(const Hash256& header) {
    const Numbers& roots = transform_constants().roots;
    const Numbers& factorial = transform_constants().factorials;
    const Numbers& over_factorial = transform_constants().over_factorials;
    const auto curve = octopus::Curve::of(header);
    const u32 s = multiply(curve.b, inverse(2 * curve.a));
    const u32 d = (curve.c + prime - multiply(curve.a, multiply(s, s))) % prime;
    const Numbers a_to = powers_of(curve.a, terms);
    const Numbers s_to = powers_of(s, spectrum_terms);
    const Numbers d_to = powers_of(d, spectrum_terms);
    constexpr u32 last = terms - 1;

    TransformTables tables;
    tables.add_row([&](u32 n) { return roots[2 * (n / 32) * (n % 32)]; });
    tables.add_row([&](u32 n) { return roots[n]; });
    tables.add_row([&](u32 j) { return factorial[j]; });
    tables.add_matrix([&](u32 i) { return i < last ? 0 : multiply(d_to[i - last], over_factorial[i - last]); },
                      [&](u32 place) {
                          const u32 n = last - place;
                          return multiply(multiply(factorial[2 * n], a_to[n]), over_factorial[n]);
                      });
    const Numbers last_scale = chirp(inverse(curve.w), 0, terms);
    for (u32 p = 0; p < 2; ++p) {
        const Numbers falling = chirp(inverse(curve.w), p, terms);
        const Numbers rising = chirp(curve.w, p, spectrum_terms);
        tables.add_matrix(
            [&](u32 i) {
                const u32 exponent = 2 * (last - i) - p;
                return i + p > last ? 0 : multiply(s_to[exponent], over_factorial[exponent]);
            },
            [&](u32 u) { return multiply(falling[u], over_factorial[2 * u + p]); });
        tables.add_matrix([&](u32 i) { return rising[i]; }, [&](u32 k) { return last_scale[k]; });
    }
    return std::move(tables.bytes);
}

}  // namespace adit::gpu
