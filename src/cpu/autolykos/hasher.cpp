#include "cpu/autolykos/hasher.hpp"

#include "core/error.hpp"
#include "cpu/blake2b_batch.hpp"
#include "cpu/simd.hpp"

namespace adit::cpu {
namespace {

using autolykos::summed_entries;

Hash256 big_endian_bytes(AutolykosTable::Entry number) {
    for (u64& word : number) word = __builtin_bswap64(word);
    return std::bit_cast<Hash256>(number);
}

AutolykosTable::Entry sum_of(const AutolykosTable::Entry* const* entries) {
    AutolykosTable::Entry sum;
    __uint128_t column = 0;
    for (size_t word = sum.size(); word-- > 0; column >>= 64) {
        for (size_t k = 0; k < summed_entries; ++k) column += (*entries[k])[word];
        sum[word] = static_cast<u64>(column);
    }
    return sum;
}

/// Hashes one message of `Bytes` for each of `count` slots. `write(i, bytes)` fills in that of slot i.
template <size_t Bytes, class Write>
auto blake2b_of_each(size_t count, const Features& features, const Write& write) {
    constexpr size_t words = divide_up(Bytes, sizeof(u64));
    std::array<u64, words * AutolykosHasher::batch_size> messages{};
    for (size_t i = 0; i < count; ++i) write(i, reinterpret_cast<u8*>(&messages[i * words]));
    std::array<Hash256, AutolykosHasher::batch_size> digests{};
    blake2b_all({std::span(messages).first(count * words), words, {}, Bytes}, digests.data(), features);
    return digests;
}

}  // namespace

void AutolykosHasher::hash(const AutolykosTable& table, Batch batch, const std::stop_token& stop) {
    throw_if_stopped(stop);
    const size_t count = batch.size();
    const auto write_input = [&](size_t i, u8* bytes) {
        store(bytes, batch[i].work->header());
        store(bytes + 32, __builtin_bswap64(batch[i].nonce));
    };
    std::array<u32, AutolykosTable::max_entries> indices;
    AutolykosTable::Fetched fetched;

    const auto openings = blake2b_of_each<40>(count, table.features(), write_input);
    for (size_t i = 0; i < count; ++i)
        indices[i] = static_cast<u32>(__builtin_bswap64(load<u64>(&openings[i][24])) % table.size());
    table.fetch(std::span(indices).first(count), fetched);

    const auto seeds = blake2b_of_each<71>(count, table.features(), [&](size_t i, u8* bytes) {
        std::memcpy(bytes, &big_endian_bytes(*fetched.entries[i])[1], 31);
        write_input(i, bytes + 31);
    });
    const Modulus size(table.size());
    for (size_t i = 0; i < count; ++i) {
        const std::array twice{seeds[i], seeds[i]};
        for (size_t k = 0; k < summed_entries; ++k)
            indices[i * summed_entries + k] = size.of(__builtin_bswap32(load<u32>(&bytes_of(twice)[k])));
    }
    table.fetch(std::span(indices).first(count * summed_entries), fetched);

    const auto hashes = blake2b_of_each<32>(count, table.features(), [&](size_t i, u8* bytes) {
        store(bytes, big_endian_bytes(sum_of(&fetched.entries[i * summed_entries])));
    });
    for (size_t i = 0; i < count; ++i) batch[i].digest = {.hash = hashes[i]};
}

}  // namespace adit::cpu
