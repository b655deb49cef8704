#include "hash/keccak.hpp"

#include <algorithm>

namespace adit::keccak {
namespace {

/// The inner loops are unrolled so that every index is a constant and the lanes can live in registers.
template <class Lane>
void permute_lanes(std::array<Lane, 25>& state, size_t rounds) {
    std::array<Lane, 25> a = state;
    for (size_t round = 0; round < rounds; ++round) {
        std::array<Lane, 5> parity;
        std::array<Lane, 25> b;
#pragma GCC unroll 5
        for (size_t x = 0; x < 5; ++x) parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
#pragma GCC unroll 25
        for (size_t i = 0; i < 25; ++i) {
            const size_t x = i % 5;
            const size_t y = i / 5;
            const Lane mixed = a[i] ^ parity[(x + 4) % 5] ^ std::rotl(parity[(x + 1) % 5], 1);
            b[y + 5 * ((2 * x + 3 * y) % 5)] = std::rotl(mixed, rotations[i]);
        }
#pragma GCC unroll 25
        for (size_t i = 0; i < 25; ++i) a[i] = b[i] ^ (~b[i / 5 * 5 + (i + 1) % 5] & b[i / 5 * 5 + (i + 2) % 5]);
        a[0] ^= static_cast<Lane>(round_constants[round]);
    }
    state = a;
}

template <size_t Rate>
State sponge(ByteView message) {
    State state{};
    const auto absorb_block = [&](const u8* block) {
        for (size_t i = 0; i < Rate / 8; ++i) state[i] ^= load<u64>(block + 8 * i);
        permute(state);
    };
    for (; message.size() >= Rate; message = message.subspan(Rate)) absorb_block(message.data());
    std::array<u8, Rate> last{};
    std::ranges::copy(message, last.begin());
    last[message.size()] = 0x01;
    last.back() |= 0x80;
    absorb_block(last.data());
    return state;
}

}  // namespace

void permute(State& state) {
    permute_lanes(state, 24);
}

void permute(State800& state) {
    permute_lanes(state, 22);
}

State absorb(ByteView message) {
    return sponge<136>(message);
}

Hash256 hash256(ByteView message) {
    return load<Hash256>(bytes_of(absorb(message)).data());
}

Hash512 hash512(ByteView message) {
    return load<Hash512>(bytes_of(sponge<72>(message)).data());
}

}  // namespace adit::keccak
