#include "hash/aes.hpp"

namespace adit::aes {
namespace {

u32 substitute(u32 word) {
    auto bytes = std::bit_cast<std::array<u8, 4>>(word);
    for (u8& byte : bytes) byte = sbox[byte];
    return std::bit_cast<u32>(bytes);
}

}  // namespace

RoundKeys expand(const std::array<u8, 32>& key) {
    std::array<u32, 40> words{};
    std::memcpy(words.data(), key.data(), key.size());
    for (size_t i = 8; i < words.size(); ++i) {
        u32 word = words[i - 1];
        if (i % 8 == 0) word = substitute(std::rotr(word, 8)) ^ (1U << (i / 8 - 1));
        if (i % 8 == 4) word = substitute(word);
        words[i] = words[i - 8] ^ word;
    }
    return std::bit_cast<RoundKeys>(words);
}

}  // namespace adit::aes
