#include "cpu/blake2b_batch.hpp"

#include <algorithm>
#include <utility>

#include "cpu/simd.hpp"
#include "hash/blake2b_rounds.hpp"

namespace adit::cpu {
namespace {

/// Two vectors as one. A single state leaves most of a processor's units waiting for each other's results.
template <class Words>
struct Twin {
    Words low, high;

    Twin operator+(const Twin& other) const { return {low + other.low, high + other.high}; }
    Twin operator^(const Twin& other) const { return {low ^ other.low, high ^ other.high}; }
    Twin operator+(u64 word) const { return {low + word, high + word}; }
    Twin operator^(u64 word) const { return {low ^ word, high ^ word}; }
};

struct VectorRotation {
    template <int Bits, class Words>
    static Twin<Words> right(const Twin<Words>& x) {
        return {right<Bits>(x.low), right<Bits>(x.high)};
    }

    template <int Bits, class Words>
    static Words right(const Words& x) {
        // AVX2 cannot rotate, but moves whole bytes in one instruction.
        if constexpr (sizeof x == 32 && Bits % 8 == 0)
            return by_bytes<Bits / 8>(x, std::make_index_sequence<sizeof x>());
        else
            return blake2b::PlainRotation::right<Bits>(x);
    }

    template <size_t Count, class Words, size_t... Place>
    static Words by_bytes(const Words& x, std::index_sequence<Place...>) {
        const auto bytes = reinterpret_cast<Vector<u8, sizeof x>>(x);
        return reinterpret_cast<Words>(__builtin_shufflevector(bytes, bytes, (Place / 8 * 8 + (Place + Count) % 8)...));
    }
};

/// Hashes `count` messages from number `first` on, one in each lane of `Words`, which may be a plain u64.
template <class Words>
void blake2b_lanes(const Blake2bMessages& messages, size_t first, size_t count, Hash256* digests) {
    using Lanes = std::array<u64, sizeof(Words) / 8>;
    std::array<Words, 8> state;
    for (size_t i = 0; i < state.size(); ++i) state[i] = Words{} + blake2b::initial_state[i];

    std::array<Words, 16> block;
    size_t filled = 0;
    for (; filled < messages.head_words; ++filled) {
        Lanes words{};
        for (size_t lane = 0; lane < count; ++lane)
            words[lane] = messages.heads[(first + lane) * messages.head_words + filled];
        block[filled] = load_vector<Words>(words.data());
    }
    std::span<const u64> tail = messages.tail;
    for (size_t done = 0; done < messages.bytes; filled = 0) {
        for (; filled < block.size() && !tail.empty(); tail = tail.subspan(1)) block[filled++] = Words{} + tail.front();
        for (; filled < block.size(); ++filled) block[filled] = Words{};
        done = std::min(done + blake2b::block_bytes, messages.bytes);
        blake2b::compress<Words, VectorRotation>(state, block, done, done == messages.bytes);
    }

    for (size_t i = 0; i < 4; ++i) {
        Lanes words;
        store_vector(words.data(), state[i]);
        for (size_t lane = 0; lane < count; ++lane) store(&digests[first + lane][8 * i], words[lane]);
    }
}

}  // namespace

void blake2b_all(const Blake2bMessages& messages, Hash256* digests, const Features& features) {
    const size_t count = messages.heads.size() / messages.head_words;
    size_t done = 0;
    // Vectors of two words are no quicker than plain words, and neither is a vector for one message.
    run_vectorised(features, [&](auto width) {
        if constexpr (width >= 32) {
            using Words = Vector<u64, width>;
            constexpr size_t lanes = width / sizeof(u64);
            for (; count - done >= 2 * lanes; done += 2 * lanes)
                blake2b_lanes<Twin<Words>>(messages, done, 2 * lanes, digests);
            while (count - done > 1) {
                const size_t now = std::min(lanes, count - done);
                blake2b_lanes<Words>(messages, done, now, digests);
                done += now;
            }
        }
    });
    for (; done < count; ++done) blake2b_lanes<u64>(messages, done, 1, digests);
}

}  // namespace adit::cpu
