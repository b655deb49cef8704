#include "hash/blake2b.hpp"

#include <algorithm>

#include "hash/blake2b_rounds.hpp"

namespace adit::blake2b {

Hash256 hash256(ByteView message) {
    std::array<u64, 8> state = initial_state;
    size_t done = 0;
    for (; message.size() - done > block_bytes; done += block_bytes)
        compress(state, load<std::array<u64, 16>>(&message[done]), done + block_bytes, false);
    std::array<u8, block_bytes> last{};
    std::ranges::copy(message.subspan(done), last.begin());
    compress(state, std::bit_cast<std::array<u64, 16>>(last), message.size(), true);
    return load<Hash256>(bytes_of(state).data());
}

}  // namespace adit::blake2b
