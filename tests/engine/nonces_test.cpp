#include "engine/nonces.hpp"

#include <set>

#include "support/property.hpp"
#include "support/works.hpp"

namespace adit::engine {
namespace {

TEST(NonceCounter, DealsEveryNonceOfItsSpaceOnce) {
    EXPECT_PROPERTY([](u64 prefix, u64 start) {
        NonceSpace space{.free_bits = *rc::gen::inRange(1U, 10U)};
        space.prefix = prefix & ~space.free_mask();
        const u64 count = *rc::gen::inRange<u64>(1, 700);
        NonceCounter counter(space, start);
        std::set<u64> dealt;
        for (NonceRange range; (range = counter.take(count)).count != 0;) {
            RC_ASSERT(range.count <= count);
            for (u64 i = 0; i < range.count; ++i)
                RC_ASSERT(space.contains(range.first + i) && dealt.insert(range.first + i).second);
        }
        RC_ASSERT(dealt.size() == space.free_mask() + 1);
        RC_ASSERT(counter.is_used_up());
    });
}

TEST(NonceCounter, NoRangePassesTheTopOfAFullSpace) {
    constexpr u64 top = ~u64{0};
    NonceCounter counter({}, top - 2);
    EXPECT_EQ(counter.take(10).count, 3U);
    const NonceRange rest = counter.take(top);
    EXPECT_EQ(rest.first, 0U);
    EXPECT_EQ(rest.count, top - 2);
    EXPECT_EQ(counter.take(1).count, 0U);
}

TEST(NonceCounter, LeavesTheNiceHashByteAloneNearTheEndOfItsRange) {
    NonceCounter counter({.prefix = 0x7f000000, .free_bits = 24}, 0xfffff0);
    EXPECT_EQ(counter.take(1000).count, 16U);
    EXPECT_EQ(counter.take(1000).first, 0x7f000000U);
}

TEST(NonceLedger, ACounterBelongsToTheInputAndThePrefix) {
    NonceLedger ledger;
    const Job job{.id = "a", .work = test::small_work("ethash", 1), .nonces = {.free_bits = 48}};
    const auto counter = ledger.counter_for(job);
    EXPECT_NE(counter, ledger.counter_for({.work = test::small_work("ethash", 2), .nonces = job.nonces}));
    EXPECT_NE(counter, ledger.counter_for({.work = test::small_work("kawpow", 1), .nonces = job.nonces}));
    EXPECT_NE(counter, ledger.counter_for({.work = job.work, .nonces = {u64{1} << 48, 48}}));
    EXPECT_EQ(counter, ledger.counter_for({.id = "b",
                                           .work = test::small_work("ethash", 1, 5),
                                           .target = Target::from_difficulty(9),
                                           .nonces = job.nonces}));
}

TEST(NonceLedger, WhatABlobHoldsInPlaceOfItsNonceDoesNotCount) {
    NonceLedger ledger;
    Job job{.work = Work::from_blob(find_algorithm("cn/0"), Bytes(76), std::nullopt, 39), .nonces = {.free_bits = 32}};
    const auto counter = ledger.counter_for(job);
    job.work.input[40] = 1;
    EXPECT_EQ(ledger.counter_for(job), counter);
}

TEST(NonceLedger, RigsStartAtDifferentNonces) {
    const Job job{.work = test::small_work("ethash")};
    EXPECT_NE(NonceLedger().counter_for(job)->take(1).first, NonceLedger().counter_for(job)->take(1).first);
}

TEST(NonceLedger, ForgetsOnlyTheCounterUsedLongestAgo) {
    NonceLedger ledger;
    Job job{.work = test::small_work("ethash"), .nonces = {.free_bits = 8}};
    const auto counter_with = [&](u64 prefix) {
        job.nonces.prefix = prefix << 8;
        return std::weak_ptr(ledger.counter_for(job));
    };
    const auto first = counter_with(0);
    const auto second = counter_with(1);
    counter_with(0);
    for (u64 prefix = 2; prefix <= NonceLedger::capacity; ++prefix) counter_with(prefix);
    EXPECT_FALSE(first.expired());
    EXPECT_TRUE(second.expired());
}

}  // namespace
}  // namespace adit::engine
