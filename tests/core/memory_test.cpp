#include "core/memory.hpp"

#include <algorithm>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/error.hpp"
#include "support/known_answers.hpp"

namespace adit {
namespace {

TEST(LargeBuffer, IsZeroedAndAlignedForHugePages) {
    const LargeBuffer buffer(3_MiB + 8, "a table");
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(buffer.data()) % 2_MiB, 0U);
    EXPECT_EQ(std::ranges::count(buffer.as<u64>(), 0U), 3_MiB / 8 + 1);
}

TEST(LargeBuffer, KeepsItsContentsWhenMoved) {
    LargeBuffer kept(1, "a byte");
    {
        LargeBuffer first(100, "a table");
        first.data()[99] = 7;
        kept = LargeBuffer(std::move(first));
    }
    EXPECT_EQ(kept.size(), 100U);
    EXPECT_EQ(kept.data()[99], 7);
}

TEST(LargeBuffer, SaysWhatCouldNotBeHad) {
    EXPECT_THAT(test::message_of<OutOfMemory>([] { const LargeBuffer buffer(u64{1} << 60, "a table"); }),
                testing::StartsWith("a table needs"));
}

TEST(HostMemory, IsSomeOfWhatIsInstalled) {
    EXPECT_GT(os::available_memory(), 0U);
    EXPECT_LE(os::available_memory(), static_cast<u64>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)));
}

TEST(HostMemory, AReadingThatFailsIsNotAZero) {
    const u64 known = os::available_memory();
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    const rlimit none{0, files.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &none), 0);
    const u64 unread = os::available_memory();
    setrlimit(RLIMIT_NOFILE, &files);
    EXPECT_EQ(unread, known);
}

}  // namespace
}  // namespace adit
