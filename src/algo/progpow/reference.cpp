#include "algo/progpow/reference.hpp"

#include <algorithm>

#include "algo/progpow/random.hpp"

namespace adit::progpow {
namespace {

using Entry = std::array<u32, entry_words>;
using LaneRegisters = std::vector<u32>;

/// The words of consecutive dataset items.
template <class Words>
Words compute_items(const ethash::LightCache& cache, const ethash::Epoch& epoch, u32 first) {
    std::array<ethash::Item, sizeof(Words) / sizeof(ethash::Item)> items{};
    for (ethash::Item& item : items) item = cache.item(first++, epoch.parents);
    return std::bit_cast<Words>(items);
}

u32 value_of(const Instruction& instruction, const LaneRegisters& r, const Table& table, const u32* own_words) {
    const u32 a = r[instruction.a];
    const u32 b = r[instruction.b];
    // clang-format off
    switch (instruction.source) {
        case Source::add:           return a + b;
        case Source::multiply:      return a * b;
        case Source::multiply_high: return static_cast<u32>((u64{a} * b) >> 32);
        case Source::minimum:       return std::min(a, b);
        case Source::rotate_left:   return std::rotl(a, static_cast<int>(b % 32));
        case Source::rotate_right:  return std::rotr(a, static_cast<int>(b % 32));
        case Source::bit_and:       return a & b;
        case Source::bit_or:        return a | b;
        case Source::bit_xor:       return a ^ b;
        case Source::leading_zeros: return std::countl_zero(a) + std::countl_zero(b);
        case Source::set_bits:      return std::popcount(a) + std::popcount(b);
        case Source::table:         return table[a % table_words];
        case Source::entry:         break;
    }
    // clang-format on
    return own_words[instruction.a];
}

Start open_frame(const Frame& frame, const Hash256& header, u64 nonce) {
    keccak::State800 state = opening_state(frame, header, nonce);
    keccak::permute(state);
    return start_of(frame, state);
}

}  // namespace

keccak::State800 opening_state(const Frame& frame, const Hash256& header, u64 nonce) {
    keccak::State800 state{};
    std::memcpy(state.data(), header.data(), header.size());
    std::memcpy(&state[8], &nonce, sizeof nonce);
    std::ranges::copy(frame.opening_tail, &state[10]);
    return state;
}

keccak::State800 closing_state(const Frame& frame, const Hash256& header, const Start& start, const Hash256& mix_hash) {
    keccak::State800 state{};
    std::ranges::copy(frame.closing_tail, &state[16]);
    if (frame.is_short) std::memcpy(state.data(), header.data(), header.size());
    std::ranges::copy(start, &state[frame.is_short ? 8 : 0]);
    std::memcpy(&state[frame.is_short ? 10 : 8], mix_hash.data(), mix_hash.size());
    return state;
}

Start start_of(const Frame& frame, const keccak::State800& opened) {
    if (frame.is_short) return {__builtin_bswap32(opened[1]), __builtin_bswap32(opened[0])};
    return load<Start>(bytes_of(opened).data());
}

Hash256 hash_from_mix(const Frame& frame, const Hash256& header, u64 nonce, const Hash256& mix_hash) {
    keccak::State800 state = closing_state(frame, header, open_frame(frame, header, nonce), mix_hash);
    keccak::permute(state);
    return load<Hash256>(bytes_of(state).data());
}

Hash256 fold(const std::array<u32, lanes>& lane_hashes) {
    std::array<u32, 8> mix{};
    mix.fill(fnv_basis);
    for (u32 lane = 0; lane < lanes; ++lane) mix[lane % 8] = fnv1a(mix[lane % 8], lane_hashes[lane]);
    return std::bit_cast<Hash256>(mix);
}

Table compute_table(const ethash::LightCache& cache, const ethash::Epoch& epoch) {
    return compute_items<Table>(cache, epoch, 0);
}

Digest hash(const Parameters& parameters, const ethash::LightCache& cache, const ethash::Epoch& epoch, u64 period,
            const Hash256& header, u64 nonce) {
    const Program program = generate_program(parameters, period);
    const Table table = compute_table(cache, epoch);
    const Start start = open_frame(parameters.frame, header, nonce);

    std::array<LaneRegisters, lanes> registers;
    for (u32 lane = 0; lane < lanes; ++lane) {
        auto random = Kiss99<u32>::seeded(start[0], start[1], lane, lane);
        for (u32 k = 0; k < parameters.registers; ++k) registers[lane].push_back(random.draw());
    }

    for (u32 round = 0; round < parameters.rounds; ++round) {
        const auto entry = compute_items<Entry>(cache, epoch, 4 * (registers[round % lanes][0] % entry_count(epoch)));
        for (u32 lane = 0; lane < lanes; ++lane) {
            LaneRegisters& r = registers[lane];
            const u32* own_words = &entry[4 * ((lane ^ round) % lanes)];
            for (const Instruction& instruction : program)
                r[instruction.dst] =
                    merged(instruction, r[instruction.dst], value_of(instruction, r, table, own_words));
        }
    }

    std::array<u32, lanes> lane_hashes{};
    lane_hashes.fill(fnv_basis);
    for (u32 lane = 0; lane < lanes; ++lane)
        for (const u32 word : registers[lane]) lane_hashes[lane] = fnv1a(lane_hashes[lane], word);
    const Hash256 mix_hash = fold(lane_hashes);
    return {.hash = hash_from_mix(parameters.frame, header, nonce, mix_hash), .mix = mix_hash};
}

}  // namespace adit::progpow
