#include "algo/cryptonight/reference.hpp"

#include "algo/cryptonight/gpu_loop.hpp"
#include "algo/cryptonight/main_loop.hpp"
#include "algo/cryptonight/rounding.hpp"
#include "core/error.hpp"
#include "hash/blake.hpp"
#include "hash/groestl.hpp"
#include "hash/jh.hpp"
#include "hash/skein.hpp"

namespace adit::cryptonight {
namespace {

/// The 128 bytes that the fill and the absorb work on.
using Text = std::array<aes::Block, 8>;

void scramble(Text& text, const aes::RoundKeys& keys) {
    for (const aes::Block& key : keys)
        for (aes::Block& block : text) block = aes::round(block, key);
}

void chain(Text& text) {
    const Text old = text;
    for (size_t i = 0; i < text.size(); ++i) text[i] = xored(old[i], old[(i + 1) % text.size()]);
}

void churn(Text& text, const aes::RoundKeys& keys) {
    for (int round = 0; round < 16; ++round) {
        scramble(text, keys);
        chain(text);
    }
}

}  // namespace

void fill(const Variant& variant, const keccak::State& state, std::span<u8> scratchpad) {
    if (variant.base == Base::gpu) {
        gpu_fill(state, scratchpad);
        return;
    }
    const aes::RoundKeys keys = aes::expand(load<Hash256>(bytes_of(state).data()));
    auto text = load<Text>(&bytes_of(state)[64]);
    if (variant.heavy) churn(text, keys);
    for (size_t offset = 0; offset < scratchpad.size(); offset += sizeof text) {
        scramble(text, keys);
        store(&scratchpad[offset], text);
    }
}

void stir(const Variant& variant, const keccak::State& state, ByteView input, u64 height, std::span<u8> scratchpad,
          const std::stop_token& stop) {
    const NearestRounding rounding;
    if (variant.base == Base::gpu)
        gpu_loop(variant, state, scratchpad, stop);
    else
        main_loop(variant, state, input, height, scratchpad, stop);
}

void absorb(const Variant& variant, keccak::State& state, ByteView scratchpad) {
    const bool heavy = variant.absorbs_twice();
    const aes::RoundKeys keys = aes::expand(load<Hash256>(&bytes_of(state)[32]));
    auto text = load<Text>(&bytes_of(state)[64]);
    for (int pass = 0; pass < (heavy ? 2 : 1); ++pass) {
        for (size_t offset = 0; offset < scratchpad.size(); offset += sizeof text) {
            for (size_t i = 0; i < text.size(); ++i)
                text[i] = xored(text[i], load<aes::Block>(&scratchpad[offset + 16 * i]));
            scramble(text, keys);
            if (heavy) chain(text);
        }
    }
    if (heavy) churn(text, keys);
    std::memcpy(&state[8], text.data(), sizeof text);
}

Hash256 finalise(const Variant& variant, keccak::State state) {
    keccak::permute(state);
    if (variant.base == Base::gpu) return load<Hash256>(bytes_of(state).data());
    constexpr std::array finalisers{blake::hash256, groestl::hash256, jh::hash256, skein::hash256};
    return finalisers[state[0] & 3](bytes_of(state));
}

void check_input_size(const Variant& variant, size_t bytes, std::string_view name) {
    if (bytes > max_input_bytes)
        throw InputError("the input has {} bytes, past the limit of {}", bytes, max_input_bytes);
    if (variant.base == Base::v1 && bytes < min_v1_input_bytes)
        throw InputError("{} needs an input of at least {} bytes, not {}", name, min_v1_input_bytes, bytes);
}

Hash256 hash(const Variant& variant, ByteView input, u64 height, const std::stop_token& stop) {
    check_input_size(variant, input.size());
    keccak::State state = keccak::absorb(input);
    Bytes scratchpad(variant.scratchpad_bytes);
    fill(variant, state, scratchpad);
    stir(variant, state, input, height, scratchpad, stop);
    absorb(variant, state, scratchpad);
    return finalise(variant, state);
}

}  // namespace adit::cryptonight
