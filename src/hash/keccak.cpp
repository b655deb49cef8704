#include "hash/keccak.hpp"

#include <algorithm>

#include "hash/keccak_rounds.hpp"

namespace adit::keccak {
namespace {

#ifdef __x86_64__
/// ANDN and RORX spare about a quarter of the instructions.
template <class Body>
[[gnu::flatten, gnu::target("bmi,bmi2")]] auto run_with_bmi(const Body& body) {
    return body();
}
#endif

template <class Body>
auto run_at_best(const Body& body) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) return run_with_bmi(body);
#endif
    return body();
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
    run_at_best([&] { run_rounds<u64>(state.data()); });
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

Hash512 rehash512(const Hash512& hash) {
    return run_at_best([&] {
        State state{};
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; ++i) state[i] = load<u64>(&hash[8 * i]);
        state[8] = 0x8000'0000'0000'0001;
        run_rounds<u64>(state.data());
        Hash512 result;
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; ++i) store(&result[8 * i], state[i]);
        return result;
    });
}

}  // namespace adit::keccak
