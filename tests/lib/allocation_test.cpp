#include <atomic>
#include <cstdlib>
#include <new>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "lib/known_share.hpp"
#include "os/system_files.hpp"

namespace {

/// The allocations that will still succeed.
std::atomic<adit::i64> allocations_left = INT64_MAX;

}  // namespace

void* operator new(size_t bytes, const std::nothrow_t&) noexcept {
    return allocations_left-- > 0 ? std::malloc(bytes) : nullptr;
}

void* operator new(size_t bytes) {
    if (void* const memory = operator new(bytes, std::nothrow)) return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, size_t) noexcept {
    std::free(memory);
}

namespace adit {
namespace {

/// Runs `call` with memory that ends after 0, 1, 2... allocations, until it no longer runs out.
template <class Call>
void expect_a_status_wherever_memory_ends(const Call& call) {
    for (i64 allowed = 0;; ++allowed) {
        allocations_left = allowed;
        const adit_status status = call();
        if (allocations_left.exchange(INT64_MAX) >= 0) {
            EXPECT_EQ(status, ADIT_OK);
            EXPECT_GT(allowed, 0);
            return;
        }
        ASSERT_THAT(status, testing::AnyOf(ADIT_OUT_OF_MEMORY, ADIT_OK)) << "after " << allowed;
    }
}

TEST(LibraryAllocation, AnyThatFailsIsAStatusAndTheVerifierGoesOn) {
    expect_a_status_wherever_memory_ends([] {
        adit_verifier* made = nullptr;
        const adit_status status = adit_verifier_create(nullptr, &made, nullptr);
        adit_verifier_destroy(made);
        return status;
    });

    const libadit::Verifier verifier({.threads = 2});
    verifier.prepare("ethash", 0);
    test::KnownShare wrong = test::KnownShare::of("ethash");
    wrong.claimed.mix[0] ^= 1;
    const std::array known{test::KnownShare::of("kawpow"), test::KnownShare::of("cn/upx2")};
    const std::array shares{known[0].share(), known[1].share(), wrong.share()};
    expect_a_status_wherever_memory_ends([&] { return adit_verify(verifier.get(), shares.data(), nullptr); });
    bool has_passed_wrong_share = false;
    expect_a_status_wherever_memory_ends([&] {
        std::array<adit_verdict, 3> verdicts;
        verdicts.fill({.valid = true});
        const adit_status status = adit_verify_batch(verifier.get(), shares.data(), shares.size(), verdicts.data());
        has_passed_wrong_share |= verdicts[2].valid;
        return status == ADIT_WRONG_MIX ? ADIT_OK : status;
    });
    EXPECT_FALSE(has_passed_wrong_share);
}

TEST(LibraryAllocation, ALightCacheThatTheSystemRefusesIsAStatus) {
    const test::KnownShare known = test::KnownShare::of("ethash");
    const libadit::Verifier verifier;
    rlimit usual{};
    getrlimit(RLIMIT_AS, &usual);
    const rlimit tight{os::number_in("/proc/self/status", "VmSize:").value() * 1_KiB + 8_MiB, usual.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_AS, &tight), 0);
    const libadit::Verdict verdict = verifier.verify(known.share());
    setrlimit(RLIMIT_AS, &usual);
    EXPECT_EQ(verdict.status, ADIT_OUT_OF_MEMORY);
    EXPECT_THAT(verdict.reason.message, testing::HasSubstr("light cache of epoch 0"));
    EXPECT_TRUE(verifier.verify(known.share()).valid);
}

}  // namespace
}  // namespace adit
