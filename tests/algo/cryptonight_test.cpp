#include <cfenv>

#include "algo/cryptonight/program.hpp"
#include "algo/cryptonight/reference.hpp"
#include "algo/cryptonight/steps.hpp"
#include "core/error.hpp"
#include "support/known_answers.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace adit::cryptonight {
namespace {

std::vector<test::Vector> stage_lines(const std::string& kind) {
    std::vector<test::Vector> lines = test::read_vectors("cryptonight-stages.jsonl");
    std::erase_if(lines, [&](const test::Vector& line) { return line.text("kind") != kind; });
    EXPECT_FALSE(lines.empty());
    return lines;
}

void expect_answers_of_bases(const std::vector<Base>& bases) {
    CacheStore caches;
    ReferenceHasher hasher(caches);
    test::expect_known_answers(hasher, "cryptonight.jsonl", [&](const Work& work) {
        return std::ranges::count(bases, work.algorithm->variant().base) > 0;
    });
}

TEST(CryptonightReference, EveryStageOfEveryVariant) {
    const std::vector<test::Vector> lines = stage_lines("stages");
    EXPECT_EQ(std::ssize(lines), std::ranges::count(algorithms(), Family::cryptonight, &Algorithm::family));
    for (const test::Vector& line : lines) {
        SCOPED_TRACE(line.text("algo"));
        const Work work = line.attempt().work;
        const Variant& variant = work.algorithm->variant();
        keccak::State state = keccak::absorb(work.input);
        EXPECT_EQ(to_hex(bytes_of(state)), line.text("keccak_state"));
        Bytes scratchpad(variant.scratchpad_bytes);
        fill(variant, state, scratchpad);
        EXPECT_EQ(to_hex(keccak::hash256(scratchpad)), line.text("fill_keccak256"));
        stir(variant, state, work.input, work.program_number(), scratchpad);
        EXPECT_EQ(to_hex(keccak::hash256(scratchpad)), line.text("loop_keccak256"));
        absorb(variant, state, scratchpad);
        EXPECT_EQ(to_hex(finalise(variant, state)), line.text("hash"));
        keccak::permute(state);
        EXPECT_EQ(to_hex(bytes_of(state)), line.text("final_state"));
    }
}

TEST(CryptonightReference, SlowVectorsOfBases0And1) {
    expect_answers_of_bases({Base::v0, Base::v1});
}

TEST(CryptonightReference, SlowVectorsOfTheLaterBases) {
    expect_answers_of_bases({Base::v2, Base::r, Base::gpu});
}

TEST(CryptonightReference, GivesNoHashOfAShortBase1Input) {
    EXPECT_THROW(hash(find_algorithm("cn/1").variant(), Bytes(42), 0), InputError);
}

TEST(CryptonightReference, Stops) {
    const std::stop_source source;
    source.request_stop();
    for (const char* name : {"cn/upx2", "cn/gpu"})
        EXPECT_THROW(hash(find_algorithm(name).variant(), {}, 0, source.get_token()), Cancelled);
}

TEST(CryptonightProgram, MatchesTheListings) {
    constexpr std::array names{"MUL", "ADD", "SUB", "ROR", "ROL", "XOR"};
    for (const test::Vector& line : stage_lines("program")) {
        std::string listing;
        for (const auto& [op, dst, src, constant] : generate_program(line.number("height")))
            listing += fmt::format(R"(,["{}",{},{},{}])", names.at(static_cast<size_t>(op)), dst, src, constant);
        EXPECT_EQ("[" + listing.substr(1) + "]", line.text("program"));
    }
}

TEST(CryptonightProgram, MatchesTheDigestOfManyHeights) {
    for (const test::Vector& line : stage_lines("program-digest")) {
        Bytes all;
        const u64 first = line.number("first_height");
        for (u64 height = first; height < first + line.number("count"); ++height) {
            for (const auto& [op, dst, src, constant] : generate_program(height)) {
                all.insert(all.end(), {static_cast<u8>(op), dst, src, 0, 0, 0, 0});
                store(&all[all.size() - 4], constant);
            }
        }
        EXPECT_EQ(to_hex(keccak::hash256(all)), line.text("keccak256"));
    }
}

TEST(CryptonightSteps, TheRootIsExactAtEachStepInEveryRoundingMode) {
    for (const int mode : {FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO, FE_TONEAREST}) {
        std::fesetround(mode);
        EXPECT_EQ(root(0), 0U);
        EXPECT_EQ(root((u64{1} << 62) + 26'599'786), 1'013'904'242U);
        EXPECT_EQ(root((u64{1} << 62) + 26'599'787), 1'013'904'243U);
        EXPECT_EQ(root(~u64{0}), max_root);
        for (u64 g = max_root; g > 100'003; g -= 100'003) {
            ASSERT_EQ(root(least_with_root(g)), g);
            ASSERT_EQ(root(least_with_root(g) - 1), g - 1);
        }
    }
}

TEST(CryptonightSteps, TheRootMeetsItsDefinition) {
    EXPECT_PROPERTY([](u64 n) {
        const __uint128_t square = 4 * ((__uint128_t{1} << 64) + n);
        const __uint128_t side = root(n) + (u64{1} << 33);
        const bool is_floor = side * side <= square && square < (side + 1) * (side + 1);
        RC_ASSERT(is_floor);
    });
}

TEST(CryptonightSteps, TheHeavyQuotientRoundsTowardZeroAndWraps) {
    EXPECT_EQ(heavy_quotient(-14, 0), -2);
    EXPECT_EQ(heavy_quotient(14, -6), -14);
    EXPECT_EQ(heavy_quotient(std::numeric_limits<i64>::min(), -1), std::numeric_limits<i64>::min());
}

}  // namespace
}  // namespace adit::cryptonight
