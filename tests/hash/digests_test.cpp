#include <functional>

#include <gtest/gtest.h>

#include "core/error.hpp"
#include "hash/blake.hpp"
#include "hash/blake2b.hpp"
#include "hash/blake3.hpp"
#include "hash/groestl.hpp"
#include "hash/jh.hpp"
#include "hash/keccak.hpp"
#include "hash/skein.hpp"
#include "support/vectors.hpp"

namespace adit {
namespace {

TEST(Digests, MatchEveryVector) {
    const auto in_hex = [](auto hash) { return [hash](ByteView input) { return to_hex(hash(input)); }; };
    const std::map<std::string, std::function<std::string(ByteView)>> functions{
        {"keccak-256", in_hex(keccak::hash256)}, {"keccak-512", in_hex(keccak::hash512)},
        {"blake-256", in_hex(blake::hash256)},   {"groestl-256", in_hex(groestl::hash256)},
        {"jh-256", in_hex(jh::hash256)},         {"skein-512-256", in_hex(skein::hash256)}};
    std::map<std::string, int> counts;
    for (const test::Vector& vector : test::read_vectors("primitives.jsonl")) {
        EXPECT_EQ(functions.at(vector.text("algo"))(parse_hex(vector.text("input"), "input")), vector.text("hash"))
            << vector.line;
        ++counts[vector.text("algo")];
    }
    EXPECT_EQ(counts.size(), functions.size());
}

TEST(Digests, Blake2bAndBlake3MatchAroundEachBlock) {
    for (const test::Vector& vector : test::read_own_vectors("blake.jsonl")) {
        Bytes message(vector.number("bytes"));
        for (size_t i = 0; i < message.size(); ++i) message[i] = static_cast<u8>(i % 251);
        EXPECT_EQ(to_hex(blake2b::hash256(message)), vector.text("blake2b-256")) << message.size();
        EXPECT_EQ(to_hex(blake3::hash512(message)), vector.text("blake3-512")) << message.size();
    }
    EXPECT_THROW(blake3::hash256(Bytes(blake3::max_message_bytes + 1)), InputError);
}

TEST(Keccak, PermutesTheNarrowState) {
    keccak::State800 state{};
    keccak::permute(state);
    EXPECT_EQ((std::array{state[0], state[1], state[2], state[3]}),
              (std::array<u32, 4>{0xe531d45d, 0xf404c6fb, 0x23a0bf99, 0xf1f8452f}));
}

}  // namespace
}  // namespace adit
