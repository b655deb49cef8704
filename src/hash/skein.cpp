#include "hash/skein.hpp"

#include <algorithm>

namespace adit::skein {
namespace {

State threefish(const State& key, u64 position, u64 flags, State v) {
    std::array<u64, 9> k{};
    std::ranges::copy(key, k.begin());
    k[8] = key_parity;
    for (const u64 word : key) k[8] ^= word;
    const std::array tweak{position, flags, position ^ flags};
    const auto inject = [&](size_t s) {
        for (size_t i = 0; i < v.size(); ++i) v[i] += k[(s + i) % 9];
        v[5] += tweak[s % 3];
        v[6] += tweak[(s + 1) % 3];
        v[7] += s;
    };

    for (size_t round = 0; round < rounds; ++round) {
        if (round % 4 == 0) inject(round / 4);
        State mixed = v;
        for (size_t j = 0; j < 4; ++j) {
            mixed[2 * j] += v[2 * j + 1];
            mixed[2 * j + 1] = std::rotl(v[2 * j + 1], turns[round % 8][j]) ^ mixed[2 * j];
        }
        for (size_t i = 0; i < v.size(); ++i) v[i] = mixed[word_order[i]];
    }
    inject(rounds / 4);
    return v;
}

/// Unique Block Iteration, which chains Threefish over `data`.
State ubi(State state, ByteView data, u64 type) {
    size_t position = 0;
    do {
        const ByteView piece = data.subspan(position, std::min<size_t>(64, data.size() - position));
        std::array<u8, 64> bytes{};
        std::ranges::copy(piece, bytes.begin());
        const auto block = std::bit_cast<State>(bytes);
        const u64 first = position == 0 ? first_block : 0;
        position += piece.size();
        const u64 last = position == data.size() ? last_block : 0;
        state = xored(threefish(state, position, type | first | last, block), block);
    } while (position < data.size());
    return state;
}

}  // namespace

Hash256 hash256(ByteView message) {
    const State state = ubi(ubi(initial_state, message, message_type), std::array<u8, 8>{}, output_type);
    return load<Hash256>(bytes_of(state).data());
}

}  // namespace adit::skein
