#include "hash/groestl.hpp"

#include "hash/padding.hpp"

namespace adit::groestl {
namespace {

enum class Kind { p, q };

State permute(State x, Kind kind) {
    const std::array<u8, 8>& shifts = kind == Kind::p ? p_shifts : q_shifts;
    for (u64 round = 0; round < rounds; ++round) {
        for (u64 column = 0; column < 8; ++column) {
            const u64 constant = (16 * column) ^ round;
            x[column] ^= kind == Kind::p ? constant : ~(constant << 56);
        }
        State mixed{};
        for (size_t column = 0; column < 8; ++column)
#pragma GCC unroll 8
            for (int row = 0; row < 8; ++row)
                mixed[column] ^= std::rotl(t_table[(x[(column + shifts[row]) % 8] >> (8 * row)) & 0xff], 8 * row);
        x = mixed;
    }
    return x;
}

}  // namespace

Hash256 hash256(ByteView message) {
    const size_t blocks = divide_up(message.size() + 9, 64);
    const Bytes padded = pad_with_trailer(message, 64 * blocks, blocks);
    State state = initial_state;
    for (size_t offset = 0; offset < padded.size(); offset += 64) {
        const auto block = load<State>(&padded[offset]);
        state = xored(state, xored(permute(xored(state, block), Kind::p), permute(block, Kind::q)));
    }
    return load<Hash256>(bytes_of(xored(state, permute(state, Kind::p))).data() + 32);
}

}  // namespace adit::groestl
