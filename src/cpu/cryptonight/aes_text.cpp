// The fill and the absorb with AES instructions, on 16-byte vectors or with VAES on 32-byte ones. Each block's ten
// rounds depend on each other, so wider vectors would gain nothing more.
#include "cpu/cryptonight/aes_round.hpp"
#include "cpu/cryptonight/stages.hpp"

namespace adit::cpu {
namespace {

/// The 128 bytes that both stages work on, with their keys.
template <class Blocks>
class AesText {
public:
    static constexpr size_t bytes = 128;

    AesText(const keccak::State& state, size_t key_offset) {
        const aes::RoundKeys keys = aes::expand(load<Hash256>(&bytes_of(state)[key_offset]));
        for (size_t n = 0; n < keys.size(); ++n) keys_[n] = load_vector<Blocks>(std::array{keys[n], keys[n]}.data());
#pragma GCC unroll 8
        for (size_t i = 0; i < count; ++i) text_[i] = load<Blocks>(&bytes_of(state)[64 + i * sizeof(Blocks)]);
    }

    void scramble() {
#pragma GCC unroll 10
        for (size_t n = 0; n < 10; ++n)
#pragma GCC unroll 8
            for (size_t i = 0; i < count; ++i) encrypt_round(text_[i], keys_[n]);
    }

    void chain() {
        const Blocks first = text_[0];
#pragma GCC unroll 8
        for (size_t i = 0; i < count; ++i) {
            const Blocks next = i + 1 < count ? text_[i + 1] : first;
            if constexpr (count == 8)
                text_[i] ^= next;
            else
                text_[i] ^= __builtin_shufflevector(text_[i], next, 2, 3, 4, 5);
        }
    }

    void churn() {
        for (int round = 0; round < 16; ++round) {
            scramble();
            chain();
        }
    }

    void take(const u8* in) {
#pragma GCC unroll 8
        for (size_t i = 0; i < count; ++i) text_[i] ^= load<Blocks>(in + i * sizeof(Blocks));
    }

    void write(u8* out) const {
#pragma GCC unroll 8
        for (size_t i = 0; i < count; ++i) store(out + i * sizeof(Blocks), Blocks(text_[i]));
    }

private:
    static constexpr size_t count = bytes / sizeof(Blocks);

    std::array<Blocks, count> text_;
    std::array<Blocks, 10> keys_;
};

template <class Body>
[[gnu::flatten]] ADIT_USES_AES void run_on_one_block(const keccak::State& state, size_t key_offset, const Body& body) {
    AesText<AesBlock> text(state, key_offset);
    body(text);
}

#ifdef __x86_64__
template <class Body>
[[gnu::flatten, gnu::target("vaes,avx2")]] void run_on_two_blocks(const keccak::State& state, size_t key_offset,
                                                                  const Body& body) {
    AesText<TwoAesBlocks> text(state, key_offset);
    body(text);
}
#endif

template <class Body>
void with_text(const Way& way, size_t key_offset, [[maybe_unused]] const Features& features, const Body& body) {
#ifdef __x86_64__
    if (features.vaes) return run_on_two_blocks(way.state, key_offset, body);
#endif
    run_on_one_block(way.state, key_offset, body);
}

}  // namespace

void aes_fill(const cryptonight::Variant& variant, const Way& way, const Features& features) {
    with_text(way, 0, features, [&](auto& text) {
        const std::span<u8> scratchpad = way.scratchpad;
        if (variant.heavy) text.churn();
        for (size_t offset = 0; offset < scratchpad.size(); offset += text.bytes) {
            text.scramble();
            text.write(&scratchpad[offset]);
        }
    });
}

void aes_absorb(const cryptonight::Variant& variant, Way& way, const Features& features) {
    with_text(way, 32, features, [&](auto& text) {
        const ByteView scratchpad = way.scratchpad;
        const bool heavy = variant.absorbs_twice();
        for (int pass = 0; pass < (heavy ? 2 : 1); ++pass) {
            for (size_t offset = 0; offset < scratchpad.size(); offset += text.bytes) {
                text.take(&scratchpad[offset]);
                text.scramble();
                if (heavy) text.chain();
            }
        }
        if (heavy) text.churn();
        text.write(reinterpret_cast<u8*>(&way.state[8]));
    });
}

}  // namespace adit::cpu
