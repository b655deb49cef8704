#include "algo/octopus/reference.hpp"

#include <numeric>

#include "algo/ethash/hashimoto.hpp"
#include "hash/keccak.hpp"

namespace adit::octopus {
namespace {

using ethash::fnv;

/// A primitive root of the prime.
u32 root_for(u64 word) {
    u64 exponent = word % (prime - 2) + 1;
    for (u64 common = 0; (common = std::gcd(exponent, u64{prime - 1})) > 1;) exponent /= common;
    return power(11, exponent);
}

/// One round of SipHash.
void sip(u64& v0, u64& v1, u64& v2, u64& v3) {
    v0 += v1;
    v2 += v3;
    v1 = std::rotl(v1, 13) ^ v0;
    v3 = std::rotl(v3, 16) ^ v2;
    v0 = std::rotl(v0, 32);
    v2 += v1;
    v0 += v3;
    v1 = std::rotl(v1, 17) ^ v2;
    v3 = std::rotl(v3, 21) ^ v0;
    v2 = std::rotl(v2, 32);
}

}  // namespace

u32 power(u32 base, u64 exponent) {
    u32 result = 1;
    for (; exponent != 0; exponent /= 2, base = multiply(base, base))
        if (exponent % 2 == 1) result = multiply(result, base);
    return result;
}

Curve Curve::of(const Hash256& header) {
    const auto key = std::bit_cast<Key>(header);
    Curve curve{.a = root_for(key[0]), .b = root_for(key[1]), .c = root_for(key[2]), .w = root_for(key[3])};
    for (u64 word = key[2]; multiply(curve.b, curve.b) == multiply(4 * curve.a, curve.c);) curve.c = root_for(++word);
    return curve;
}

std::array<u32, terms> points(const Hash256& header) {
    const auto [a, b, c, w] = Curve::of(header);
    std::array<u32, terms> all{};
    u32 z = 1;
    for (u32& point : all) {
        point = (multiply(multiply(a, z) + b, z) + c) % prime;
        z = multiply(z, w);
    }
    return all;
}

std::array<u32, terms> polynomial(const Hash256& header, u64 nonce) {
    std::array<u32, terms> coefficients{};
    for (u32 lane = 0; lane < group; ++lane) {
        const u64 lanes_nonce = nonce - nonce % group + lane;
        auto [v0, v1, v2, v3] = std::bit_cast<Key>(header);
        v3 ^= lanes_nonce;
        for (int round = 0; round < 2; ++round) sip(v0, v1, v2, v3);
        v0 ^= lanes_nonce;
        v2 ^= 0xff;
        for (int round = 0; round < 4; ++round) sip(v0, v1, v2, v3);
        for (u32 j = 0; j < accesses; ++j) {
            sip(v0, v1, v2, v3);
            coefficients[group * j + lane] = static_cast<u32>(v0 ^ v1 ^ v2 ^ v3) % prime;
        }
    }
    return coefficients;
}

std::array<u32, accesses> values(const Hash256& header, u64 nonce) {
    const std::array<u32, terms> x = points(header);
    const std::array<u32, terms> coefficients = polynomial(header, nonce);
    std::array<u32, accesses> y{};
    for (size_t term = terms; term-- > 0;)
        for (size_t r = 0; r < accesses; ++r)
            y[r] = static_cast<u32>((u64{y[r]} * x[group * r + nonce % group] + coefficients[term]) % prime);
    return y;
}

u64 fold_values(const std::array<u32, accesses>& values) {
    u64 folded = 0;
    for (const u32 value : values) folded = (folded * ethash::fnv_prime) ^ value;
    return folded;
}

Hash256 fold(const Mix& mix) {
    const auto quarter = [&](size_t k) {
        return fnv(fnv(fnv(mix[4 * k], mix[4 * k + 1]), mix[4 * k + 2]), mix[4 * k + 3]);
    };
    std::array<u32, 8> folded{};
    for (size_t k = 0; k < folded.size(); ++k) folded[k] = fnv(quarter(k), quarter(k + 8));
    return std::bit_cast<Hash256>(folded);
}

Hash256 hash(const ethash::LightCache& cache, const ethash::Epoch& epoch, const Hash256& header, u64 nonce) {
    const std::array<u32, accesses> y = values(header, nonce);
    const auto start = std::bit_cast<ethash::Item>(keccak::hash512(ethash::opening_message(header, fold_values(y))));

    auto mix = std::bit_cast<Mix>(std::array{start, start, start, start});
    for (u32 r = 0; r < accesses; ++r) {
        const u32 page = fnv(start[0] ^ r ^ y[r], mix[r]) % page_count(epoch);
        for (u32 part = 0; part < page_items; ++part) {
            const ethash::Item item = cache.item(page_items * page + part, epoch.parents);
            for (size_t k = 0; k < item.size(); ++k) mix[16 * part + k] = fnv(mix[16 * part + k], item[k]);
        }
    }
    return keccak::hash256(ethash::closing_message(start, fold(mix)));
}

}  // namespace adit::octopus
