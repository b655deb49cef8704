#include <functional>

#include <gtest/gtest.h>

#include "hash/blake.hpp"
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

TEST(Keccak, PermutesTheNarrowState) {
    keccak::State800 state{};
    keccak::permute(state);
    EXPECT_EQ((std::array{state[0], state[1], state[2], state[3]}),
              (std::array<u32, 4>{0xe531d45d, 0xf404c6fb, 0x23a0bf99, 0xf1f8452f}));
}

}  // namespace
}  // namespace adit
