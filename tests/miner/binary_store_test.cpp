#include "gpu/binary_store.hpp"

#include <latch>
#include <thread>

#include <gtest/gtest.h>

#include "core/error.hpp"

namespace adit::gpu {
namespace {

using namespace std::chrono_literals;

TEST(BinaryStore, ACompileThatHangsHoldsUpNoOtherCardForLong) {
    BinaryStore store(1_MiB, 20ms);
    std::latch has_begun(1);
    std::latch may_end(1);
    const std::jthread hung([&] {
        store.get("key", [&] {
            has_begun.count_down();
            may_end.wait();
            return Bytes{1};
        });
    });
    has_begun.wait();
    EXPECT_EQ(*store.get("key", [] { return Bytes{2}; }), Bytes{2});
    may_end.count_down();
}

TEST(BinaryStore, OneCardsFailureIsNotAnothers) {
    BinaryStore store(1_MiB, 1h);
    EXPECT_THROW(store.get("key", []() -> Bytes { throw Error("the card is gone"); }), Error);
    EXPECT_EQ(*store.get("key", [] { return Bytes{2}; }), Bytes{2});
}

TEST(BinaryStore, KeepsOnlyWhatWasUsedLast) {
    BinaryStore store(250);
    const auto compiles = [&](std::string_view key) {
        bool has_compiled = false;
        store.get(key, [&] {
            has_compiled = true;
            return Bytes(100);
        });
        return has_compiled;
    };
    for (const char* key : {"a", "b", "c", "d"}) EXPECT_TRUE(compiles(key));
    EXPECT_FALSE(compiles("d"));
    EXPECT_FALSE(compiles("c"));
    EXPECT_TRUE(compiles("a"));
}

}  // namespace
}  // namespace adit::gpu
