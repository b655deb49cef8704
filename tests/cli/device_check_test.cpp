#include "cli/device_check.hpp"

#include <gmock/gmock.h>

#include "engine/fakes.hpp"

namespace adit::cli {
namespace {

std::string verdict_on(test::Rigging& rigging, std::string_view algorithm) {
    test::FakeProcessor processor(rigging);
    test::ToyHasher hasher;
    Reporter reporter;
    try {
        check_device(processor, find_algorithm(algorithm), hasher, reporter, {});
    } catch (const Error& error) {
        return error.what();
    }
    return "ok";
}

TEST(DeviceCheck, PassesARightDeviceAndNamesEachKindOfFault) {
    for (const char* algorithm : {"ethash", "kawpow", "karlsenhashv2", "autolykos2", "cn/r"}) {
        std::array<test::Rigging, 4> riggings;
        riggings[1].corrupts_hashes = true;
        riggings[2].corrupts_hits = true;
        riggings[3].loses_hits = true;
        EXPECT_EQ(verdict_on(riggings[0], algorithm), "ok");
        EXPECT_THAT(verdict_on(riggings[1], algorithm), testing::StartsWith("the hash of"));
        EXPECT_THAT(verdict_on(riggings[2], algorithm), testing::StartsWith("the search's hash of"));
        EXPECT_THAT(verdict_on(riggings[3], algorithm), testing::StartsWith("the search missed"));
    }
}

}  // namespace
}  // namespace adit::cli
