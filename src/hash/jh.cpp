#include "hash/jh.hpp"

#include "hash/padding.hpp"

namespace adit::jh {
namespace {

/// 64 S-boxes at once; each bit of `k` selects one of the two.
void substitute(u64& a, u64& b, u64& c, u64& d, u64 k) {
    d = ~d;
    a ^= ~c & k;
    k ^= a & b;
    a ^= c & d;
    d ^= ~b & c;
    b ^= a & c;
    c ^= a & ~d;
    a ^= b | d;
    d ^= b & c;
    b ^= k & a;
    c ^= k;
}

/// Moves each bit from position n to n ^ distance.
u64 exchange_bits(u64 word, u32 distance) {
    const u64 lower = ~u64{0} / ((u64{1} << distance) + 1);
    return ((word & lower) << distance) | ((word >> distance) & lower);
}

void permute(State& state) {
    for (size_t round = 0; round < round_constants.size(); ++round) {
        for (size_t half = 0; half < 2; ++half) {
            const auto x = [&](size_t word) -> u64& { return state[2 * word + half]; };
            substitute(x(0), x(2), x(4), x(6), round_constants[round][half]);
            substitute(x(1), x(3), x(5), x(7), round_constants[round][2 + half]);
            x(1) ^= x(2);
            x(3) ^= x(4);
            x(5) ^= x(6) ^ x(0);
            x(7) ^= x(0);
            x(0) ^= x(3);
            x(2) ^= x(5);
            x(4) ^= x(7) ^ x(1);
            x(6) ^= x(1);
        }
        const u32 distance = 1U << (round % 7);
        for (size_t word = 1; word < 8; word += 2) {
            u64& low = state[2 * word];
            u64& high = state[2 * word + 1];
            if (distance == 64) {
                std::swap(low, high);
            } else {
                low = exchange_bits(low, distance);
                high = exchange_bits(high, distance);
            }
        }
    }
}

void compress(State& state, const std::array<u64, 8>& block) {
    for (size_t i = 0; i < block.size(); ++i) state[i] ^= block[i];
    permute(state);
    for (size_t i = 0; i < block.size(); ++i) state[8 + i] ^= block[i];
}

}  // namespace

const State& initial_state() {
    static const State initial = [] {
        State state{1};  // The digest's size in bits, big-endian, in the first two bytes.
        permute(state);
        return state;
    }();
    return initial;
}

Hash256 hash256(ByteView message) {
    const Bytes padded = pad_with_trailer(message, 64 * (divide_up(message.size(), 64) + 1), 8 * message.size());
    State state = initial_state();
    for (size_t offset = 0; offset < padded.size(); offset += 64)
        compress(state, load<std::array<u64, 8>>(&padded[offset]));
    return load<Hash256>(bytes_of(state).data() + 96);
}

}  // namespace adit::jh
