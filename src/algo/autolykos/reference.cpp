#include "algo/autolykos/reference.hpp"

#include <algorithm>
#include <limits>

#include "core/error.hpp"
#include "hash/blake2b.hpp"

namespace adit::autolykos {
namespace {

/// Adds big-endian numbers.
void add_to(Hash256& sum, const Hash256& term) {
    u32 carry = 0;
    for (size_t i = sum.size(); i-- > 0; carry >>= 8) {
        carry += u32{sum[i]} + term[i];
        sum[i] = static_cast<u8>(carry);
    }
}

}  // namespace

Table Table::at(const Parameters& parameters, u64 height) {
    constexpr u32 max_height = std::numeric_limits<u32>::max();
    if (height > max_height) throw InputError("height {} is past the limit of {}", height, max_height);
    u32 entries = parameters.first_entries;
    const u64 last = std::min<u64>(height, parameters.last_growth_height);
    for (u64 growth = parameters.first_growth_height; growth <= last; growth += parameters.growth_blocks)
        entries = entries / 100 * 105;
    return {static_cast<u32>(height), entries};
}

Hash256 entry(u32 height, u32 index) {
    std::array<u64, 1 + pad_numbers> message{__builtin_bswap64(u64{index} << 32 | height)};
    for (u64 number = 0; number < pad_numbers; ++number) message[1 + number] = __builtin_bswap64(number);
    Hash256 number = blake2b::hash256(bytes_of(message));
    number[0] = 0;
    return number;
}

Hash256 hash(const Table& table, const Hash256& header, u64 nonce) {
    // The first entry, the header and the nonce. The entry's zero byte is not hashed.
    std::array<u8, 72> message{};
    store(&message[32], header);
    store(&message[64], __builtin_bswap64(nonce));
    const Hash256 opening = blake2b::hash256(ByteView(message).subspan(32));
    const auto first = static_cast<u32>(__builtin_bswap64(load<u64>(&opening[24])) % table.entries);
    store(message.data(), entry(table.height, first));
    const Hash256 seed = blake2b::hash256(ByteView(message).subspan(1));

    Hash256 sum{};
    for (size_t k = 0; k < summed_entries; ++k) {
        u32 window = 0;
        for (size_t i = k; i < k + 4; ++i) window = window << 8 | seed[i % seed.size()];
        add_to(sum, entry(table.height, window % table.entries));
    }
    return blake2b::hash256(sum);
}

}  // namespace adit::autolykos
