#include <gmock/gmock.h>

#include "core/threads.hpp"
#include "lib/known_share.hpp"
#include "support/eventually.hpp"

namespace adit {
namespace {

using test::KnownShare;

TEST(LibraryEpochs, EightThreadsMixEpochs) {
    const std::array known{KnownShare::of("ethash"), KnownShare::of("ethash", 30'000), KnownShare::of("kawpow"),
                           KnownShare::of("cn/upx2")};
    const libadit::Verifier verifier;
    run_on_threads(8, {}, [&](u32 thread, const std::stop_token&) {
        std::vector<libadit::Share> shares;
        for (size_t i = 0; i < known.size(); ++i) {
            shares.push_back(known.at((thread + i) % known.size()).share());
            EXPECT_TRUE(verifier.verify(shares.back()).valid);
        }
        for (const libadit::Verdict& verdict : verifier.verify_batch(shares)) EXPECT_TRUE(verdict.valid);
    });
}

TEST(LibraryEpochs, ChecksGoOnDuringABuildThatTheEndCancels) {
    const KnownShare known = KnownShare::of("ethash");
    const libadit::Verifier verifier;
    verifier.prepare("ethash", 0);
    const u64 far = u64{4095} * 30'000;  // Its cache takes over ten seconds.
    verifier.prepare("ethash", far, false);
    ASSERT_TRUE(test::eventually([&] { return verifier.memory_used() > 500_MiB; }));
    EXPECT_TRUE(verifier.verify(known.share()).valid);
    EXPECT_FALSE(verifier.is_prepared("ethash", far));
}

TEST(LibraryEpochs, TheNextIsBuiltUnaskedNearTheEnd) {
    const KnownShare known = KnownShare::of("ethash", 29'750);
    const libadit::Verifier verifier;
    EXPECT_TRUE(verifier.verify(known.share()).valid);
    EXPECT_TRUE(test::eventually([&] { return verifier.is_prepared("ethash", 30'000); }));
}

TEST(LibraryEpochs, TheBudgetHoldsThoseUsedLast) {
    const libadit::Verifier verifier({.memory_budget = 40_MiB});
    for (const u64 epoch : {0, 1, 0, 2}) {
        verifier.prepare("ethash", epoch * 30'000);
        EXPECT_LE(verifier.memory_used(), 40_MiB);
    }
    EXPECT_TRUE(verifier.is_prepared("ethash", 0) && verifier.is_prepared("ethash", 60'000));
    EXPECT_FALSE(verifier.is_prepared("ethash", 30'000));

    const KnownShare large = KnownShare::of("ethash", 11'700'000);
    const libadit::Verdict verdict = verifier.verify(large.share());
    EXPECT_EQ(verdict.status, ADIT_OUT_OF_MEMORY);
    EXPECT_THAT(verdict.reason.message, testing::HasSubstr("the memory budget is 40 MiB"));
}

}  // namespace
}  // namespace adit
