#include "hash/keccak.hpp"

#include <algorithm>

#include "hash/keccak_rounds.hpp"

namespace adit::keccak {
namespace {

#ifdef __x86_64__
/// ANDN and RORX spare about a quarter of the instructions.
[[gnu::flatten, gnu::target("bmi,bmi2")]] void permute_with_bmi(State& state) {
    run_rounds<u64>(state.data());
}
#endif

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
#ifdef __x86_64__
    if (__builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) {
        permute_with_bmi(state);
        return;
    }
#endif
    run_rounds<u64>(state.data());
}

void permute(State800& state) {
    run_rounds<u32>(state.data());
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
