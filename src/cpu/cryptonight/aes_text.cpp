// The fill and the absorb with AES instructions. Each block's ten rounds depend on each other, and one hash's eight
// blocks leave half of a processor with VAES idle. There each vector holds a block of two hashes.
#include "cpu/cryptonight/aes_round.hpp"
#include "cpu/cryptonight/stages.hpp"

namespace adit::cpu {
namespace {

constexpr size_t text_bytes = 128;

/// The 128 bytes that both stages work on, with their keys, for `Count` hashes.
template <size_t Count>
class AesText {
public:
    using Places = std::array<u8*, Count>;

    static Places scratchpads(const Way* ways) {
        return each([&](size_t way) { return ways[way].scratchpad.data(); });
    }

    static Places states(Way* ways) {
        return each([&](size_t way) { return reinterpret_cast<u8*>(ways[way].state.data()); });
    }

    AesText(Way* ways, size_t key_offset) {
        std::array<aes::RoundKeys, Count> keys;
        for (size_t way = 0; way < Count; ++way) keys[way] = aes::expand(load<Hash256>(states(ways)[way] + key_offset));
        const Places places = each([&](size_t way) { return reinterpret_cast<u8*>(keys[way].data()); });
        for (size_t n = 0; n < keys_.size(); ++n) keys_[n] = gather(places, 16 * n);
        take(states(ways), 64);
    }

    void scramble() {
#pragma GCC unroll 10
        for (size_t n = 0; n < 10; ++n)
#pragma GCC unroll 8
            for (size_t i = 0; i < 8; ++i) encrypt_round(text_[i], keys_[n]);
    }

    void chain() {
        const Blocks first = text_[0];
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; ++i) text_[i] ^= i < 7 ? text_[i + 1] : first;
    }

    void churn() {
        for (int round = 0; round < 16; ++round) {
            scramble();
            chain();
        }
    }

    void take(const Places& from, size_t offset) {
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; ++i) text_[i] ^= gather(from, offset + 16 * i);
    }

    void write(const Places& to, size_t offset) const {
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; ++i) {
            store(to[0] + offset + 16 * i, AesBlock(__builtin_shufflevector(text_[i], text_[i], 0, 1)));
            if constexpr (Count == 2)
                store(to[1] + offset + 16 * i, AesBlock(__builtin_shufflevector(text_[i], text_[i], 2, 3)));
        }
    }

private:
    using Blocks = Vector<u64, 16 * Count>;

    static Places each(const auto& place_of) {
        if constexpr (Count == 2)
            return {place_of(0), place_of(1)};
        else
            return {place_of(0)};
    }

    static Blocks gather(const Places& from, size_t offset) {
        if constexpr (Count == 2)
            return __builtin_shufflevector(load<AesBlock>(from[0] + offset), load<AesBlock>(from[1] + offset), 0, 1, 2,
                                           3);
        else
            return load<AesBlock>(from[0] + offset);
    }

    std::array<Blocks, 8> text_{};
    std::array<Blocks, 10> keys_;
};

template <class Body>
[[gnu::flatten]] ADIT_USES_AES void run_on_one(Way* way, size_t key_offset, const Body& body) {
    AesText<1> text(way, key_offset);
    body(text, way);
}

#ifdef __x86_64__
template <class Body>
[[gnu::flatten, gnu::target("vaes,avx2")]] void run_on_two(Way* ways, size_t key_offset, const Body& body) {
    AesText<2> text(ways, key_offset);
    body(text, ways);
}
#endif

/// Calls `body(text, first_way)` until it has seen all ways.
template <class Body>
void with_texts(std::span<Way> ways, size_t key_offset, [[maybe_unused]] const Features& features, const Body& body) {
#ifdef __x86_64__
    for (; features.vaes && ways.size() >= 2; ways = ways.subspan(2)) run_on_two(ways.data(), key_offset, body);
#endif
    for (Way& way : ways) run_on_one(&way, key_offset, body);
}

}  // namespace

void aes_fill(const cryptonight::Variant& variant, std::span<Way> ways, const Features& features) {
    with_texts(ways, 0, features, [variant](auto& text, Way* first) {
        const auto scratchpads = text.scratchpads(first);
        if (variant.heavy) text.churn();
        for (size_t offset = 0; offset < variant.scratchpad_bytes; offset += text_bytes) {
            text.scramble();
            text.write(scratchpads, offset);
        }
    });
}

void aes_absorb(const cryptonight::Variant& variant, std::span<Way> ways, const Features& features) {
    with_texts(ways, 32, features, [variant](auto& text, Way* first) {
        const auto scratchpads = text.scratchpads(first);
        const bool heavy = variant.absorbs_twice();
        for (int pass = 0; pass < (heavy ? 2 : 1); ++pass) {
            for (size_t offset = 0; offset < variant.scratchpad_bytes; offset += text_bytes) {
                text.take(scratchpads, offset);
                text.scramble();
                if (heavy) text.chain();
            }
        }
        if (heavy) text.churn();
        text.write(text.states(first), 64);
    });
}

}  // namespace adit::cpu
