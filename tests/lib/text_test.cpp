#include <gmock/gmock.h>

#include "adit/adit.hpp"

namespace adit {
namespace {

// Programs that were linked against version 0.1.0 have these layouts, and so have the bindings.
static_assert(sizeof(adit_share) == 96 && sizeof(adit_verdict) == 336 && sizeof(adit_options) == 40);
static_assert(sizeof(adit_text_share) == 96 && sizeof(adit_text_verdict) == 408);

/// It reaches a difficulty of 311.
constexpr libadit::TextShare text_share{.algorithm = "ethash",
                                        .input = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f",
                                        .nonce = "0x100000000",
                                        .height = "1",
                                        .mix = "555978eb7e2a8921c8bb0f2f0423140a07fd84c478aa8a82640db4a8e6dc13d8",
                                        .difficulty = "5e-8",
                                        .unit = "kaspa",
                                        .block_difficulty = "311"};

TEST(LibraryText, OneCallTellsAShareAndABlock) {
    using Share = libadit::TextShare;
    struct Case {
        void (*change)(Share&);
        adit_status status;
        bool is_block;
    };
    const auto cases = std::to_array<Case>({
        {[](Share&) {}, ADIT_OK, true},
        {[](Share& s) { s.block_difficulty = "312"; }, ADIT_OK, false},
        {[](Share& s) { s.block_difficulty = nullptr; }, ADIT_OK, false},
        {[](Share& s) { s.difficulty = "1"; }, ADIT_OK, true},
        {[](Share& s) { s.difficulty = s.block_difficulty = "312"; }, ADIT_ABOVE_TARGET, false},
        {[](Share& s) { s.mix = s.input; }, ADIT_WRONG_MIX, true},
        {[](Share& s) { s.hash = s.input; }, ADIT_WRONG_HASH, true},
        {[](Share& s) { s.input = nullptr; }, ADIT_BAD_INPUT, false},
        {[](Share& s) { s.nonce = nullptr; }, ADIT_BAD_INPUT, false},
        {[](Share& s) { s.height = nullptr; }, ADIT_BAD_INPUT, false},
        {[](Share& s) { s = {}; }, ADIT_BAD_INPUT, false},
    });
    std::vector shares(cases.size(), text_share);
    for (size_t i = 0; i < cases.size(); ++i) cases.at(i).change(shares[i]);
    const libadit::Verifier verifier;
    const std::vector batch = verifier.verify_text_batch(shares);
    for (size_t i = 0; i < cases.size(); ++i) {
        SCOPED_TRACE(i);
        const bool is_hashed = cases.at(i).status != ADIT_BAD_INPUT;
        for (const libadit::TextVerdict& verdict : {verifier.verify_text(shares[i]), batch[i]}) {
            EXPECT_EQ(verdict.status, cases.at(i).status) << verdict.reason.message;
            EXPECT_EQ(verdict.valid, verdict.reason.message[0] == 0);
            EXPECT_EQ(verdict.is_block, cases.at(i).is_block);
            EXPECT_NEAR(verdict.difficulty * 0x1p32, is_hashed ? 311.5 : 0, 0.5);
            EXPECT_STREQ(verdict.mix, is_hashed ? text_share.mix : "");
            EXPECT_STREQ(verdict.hash,
                         is_hashed ? "00d26518c5599f7669d2c4b2b186d85d3bc6d58d1cd20520a05bf54eceaca3e9" : "");
        }
    }
}

}  // namespace
}  // namespace adit
