#include "cpu/progpow/hasher.hpp"

#include <numeric>

#include "algo/progpow/random.hpp"
#include "core/error.hpp"
#include "cpu/keccak_batch.hpp"
#include "cpu/simd.hpp"

namespace adit::cpu {
namespace {

using progpow::lanes;
using progpow::Source;

template <class Words>
Words count_set_bits(Words x) {
    x -= (x >> 1) & 0x55555555U;
    x = (x & 0x33333333U) + ((x >> 2) & 0x33333333U);
    x = (x + (x >> 4)) & 0x0f0f0f0fU;
    x += x >> 8;
    return (x + (x >> 16)) & 0x3fU;
}

template <class Words>
Words count_leading_zeros(Words x) {
#pragma GCC unroll 5
    for (int shift = 1; shift < 32; shift *= 2) x |= x >> shift;
    return count_set_bits(~x);
}

template <class Words>
Words high_products(const Words& a, const Words& b) {
    using Pairs = Vector<u64, sizeof(Words)>;
    constexpr u64 low = 0xffff'ffff;
    const auto x = reinterpret_cast<Pairs>(a);
    const auto y = reinterpret_cast<Pairs>(b);
    return reinterpret_cast<Words>((((x & low) * (y & low)) >> 32) | (((x >> 32) * (y >> 32)) & ~low));
}

/// Calls `use` with the function of two vectors that an arithmetic source stands for. So the choice is made once for
/// all lanes of all hashes.
template <class Words, class Use>
void with_math(Source source, const Use& use) {
    using W = const Words&;
    // clang-format off
    switch (source) {
        case Source::add:           return use([](W a, W b) { return a + b; });
        case Source::multiply:      return use([](W a, W b) { return a * b; });
        case Source::multiply_high: return use([](W a, W b) { return high_products(a, b); });
        case Source::minimum:       return use([](W a, W b) { return a < b ? a : b; });
        case Source::rotate_left:   return use([](W a, W b) { return (a << (b & 31U)) | (a >> (-b & 31U)); });
        case Source::rotate_right:  return use([](W a, W b) { return (a >> (b & 31U)) | (a << (-b & 31U)); });
        case Source::bit_and:       return use([](W a, W b) { return a & b; });
        case Source::bit_or:        return use([](W a, W b) { return a | b; });
        case Source::bit_xor:       return use([](W a, W b) { return a ^ b; });
        case Source::leading_zeros: return use([](W a, W b) { return count_leading_zeros(a) + count_leading_zeros(b); });
        case Source::set_bits:      return use([](W a, W b) { return count_set_bits(a) + count_set_bits(b); });
        case Source::table:
        case Source::entry:         return;
    }
    // clang-format on
}

}  // namespace

void ProgpowHasher::prepare(const Dataset& dataset, const Work& work) {
    if (epoch_ != dataset.epoch()) {
        std::array<ethash::Item, sizeof table_ / sizeof(ethash::Item)> items;
        dataset.compute_range(0, items);
        table_ = std::bit_cast<progpow::Table>(items);
        epoch_ = dataset.epoch();
    }
    if (algorithm_name_ != work.algorithm->name || period_ != work.program_number()) {
        registers_.resize(work.algorithm->progpow().registers);
        program_ = progpow::generate_program(work.algorithm->progpow(), work.program_number());
        algorithm_name_ = work.algorithm->name;
        period_ = work.program_number();
    }
}

template <size_t Width>
void ProgpowHasher::seed_registers(size_t hash, const progpow::Start& start) {
    using Words = Vector<u32, Width>;
    std::array<u32, lanes> numbers;
    std::iota(numbers.begin(), numbers.end(), 0);
    for (size_t first = 0; first < lanes; first += Width / 4) {
        const auto lane = load_vector<Words>(&numbers[first]);
        auto random = progpow::Kiss99<Words>::seeded(Words{} + start[0], Words{} + start[1], lane, lane);
        for (Register& r : registers_) store_vector(&r[hash * lanes + first], random.draw());
    }
}

template <size_t Width>
void ProgpowHasher::run_round(u32 round, size_t count, const Dataset::Fetched& entries) {
    using Words = Vector<u32, Width>;
    const size_t words = count * lanes;
    Register* const registers = registers_.data();
    Register values;
    for (const progpow::Instruction instruction : program_) {
        const Register& a = registers[instruction.a];
        const Register& b = registers[instruction.b];
        if (instruction.source == Source::table) {
            for (size_t first = 0; first < words; first += lanes)
#pragma GCC unroll 16
                for (size_t lane = 0; lane < lanes; ++lane)
                    values[first + lane] = table_[a[first + lane] % progpow::table_words];
        } else if (instruction.source == Source::entry) {
            for (size_t hash = 0; hash < count; ++hash)
#pragma GCC unroll 16
                for (u32 lane = 0; lane < lanes; ++lane)
                    values[hash * lanes + lane] = entries.words[hash][4 * ((lane ^ round) % lanes) + instruction.a];
        } else {
            with_math<Words>(instruction.source, [&](const auto& math) {
                for (size_t i = 0; i < words; i += Width / 4)
                    store_vector(&values[i], math(load_vector<Words>(&a[i]), load_vector<Words>(&b[i])));
            });
        }
        Register& d = registers[instruction.dst];
        for (size_t i = 0; i < words; i += Width / 4)
            store_vector(&d[i], merged(instruction, load_vector<Words>(&d[i]), load_vector<Words>(&values[i])));
    }
}

Hash256 ProgpowHasher::mix_hash(size_t hash) const {
    std::array<u32, lanes> lane_hashes{};
    lane_hashes.fill(progpow::fnv_basis);
    for (const Register& r : registers_)
        for (size_t lane = 0; lane < lanes; ++lane)
            lane_hashes[lane] = progpow::fnv1a(lane_hashes[lane], r[hash * lanes + lane]);
    return progpow::fold(lane_hashes);
}

void ProgpowHasher::hash(const Dataset& dataset, Batch batch, const std::stop_token& stop) {
    prepare(dataset, *batch.front().work);
    const progpow::Parameters& parameters = batch.front().work->algorithm->progpow();
    const Features& features = dataset.features();
    const size_t count = batch.size();

    std::array<keccak::State800, progpow_batch> states;
    for (size_t i = 0; i < count; ++i)
        states[i] = progpow::opening_state(parameters.frame, batch[i].work->header(), batch[i].nonce);
    permute_all(std::span(states).first(count), features);
    const auto start_of = [&](size_t i) { return progpow::start_of(parameters.frame, states[i]); };
    run_vectorised(features, [&](auto width) {
        for (size_t i = 0; i < count; ++i) seed_registers<width>(i, start_of(i));
    });

    const Modulus entry_count(progpow::entry_count(epoch_));
    std::array<u32, progpow_batch> entries;
    Dataset::Fetched fetched;
    for (u32 round = 0; round < parameters.rounds; ++round) {
        throw_if_stopped(stop);
        for (size_t i = 0; i < count; ++i) entries[i] = entry_count.of(registers_[0][i * lanes + round % lanes]);
        dataset.fetch(std::span(entries).first(count), 4, fetched);
        run_vectorised(features, [&](auto width) { run_round<width>(round, count, fetched); });
    }

    run_vectorised(features, [&](auto /*width*/) {
        for (size_t i = 0; i < count; ++i) batch[i].digest.mix = mix_hash(i);
    });
    for (size_t i = 0; i < count; ++i)
        states[i] = progpow::closing_state(parameters.frame, batch[i].work->header(), start_of(i), batch[i].digest.mix);
    permute_all(std::span(states).first(count), features);
    for (size_t i = 0; i < count; ++i) batch[i].digest.hash = load<Hash256>(bytes_of(states[i]).data());
}

}  // namespace adit::cpu
