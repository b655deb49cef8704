#include "hash/aes.hpp"

#include <gtest/gtest.h>

namespace adit::aes {
namespace {

Block block_of(std::string_view hex) {
    return load<Block>(parse_hex(hex, "a block").data());
}

// The values are those of FIPS 197.

TEST(Aes, MultipliesAndSubstitutes) {
    EXPECT_EQ(multiply(0x57, 0x83), 0xc1);
    EXPECT_EQ(to_hex(std::span(sbox).first(4)), "637c777b");
    EXPECT_EQ(sbox[0x53], 0xed);
    EXPECT_EQ(sbox[0xff], 0x16);
}

TEST(Aes, RunsARound) {
    EXPECT_EQ(round(block_of("193de3bea0f4e22b9ac68d2ae9f84808"), block_of("a0fafe1788542cb123a339392a6c7605")),
              block_of("a49c7ff2689f352b6b5bea43026a5049"));
}

TEST(Aes, ExpandsAKey) {
    const RoundKeys keys =
        expand(parse_hash("603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4", "key"));
    EXPECT_EQ(keys[2], block_of("9ba354118e6925afa51a8b5f2067fcde"));
    EXPECT_EQ(keys[3], block_of("a8b09c1a93d194cdbe49846eb75d5b9a"));
    EXPECT_EQ(keys[9], block_of("c814e20476a9fb8a5025c02d59c58239"));
}

}  // namespace
}  // namespace adit::aes
