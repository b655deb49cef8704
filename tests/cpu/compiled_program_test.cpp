#include "cpu/cryptonight/compiled_program.hpp"

#include <fstream>

#include <sys/prctl.h>

#include "support/property.hpp"

namespace adit::cpu {
namespace {

TEST(CompiledProgram, AgreesWithTheInterpreter) {
    for (const Features& features : {Features{}, Features::detect()}) {
        EXPECT_PROPERTY([&](u64 height, cryptonight::Registers expected) {
            cryptonight::Registers r = expected;
            cryptonight::run(cryptonight::generate_program(height), expected);
            CompiledProgram(height, features).run(r, r[4], r[5], r[6], r[7], r[8]);
            RC_ASSERT(r == expected);
        });
    }
}

TEST(CompiledProgram, IsMachineCodeOnlyWhereAllowedAndThenNotWritable) {
    EXPECT_FALSE(CompiledProgram(1, {}).is_machine_code());
    const CompiledProgram program(1, Features::detect());
    EXPECT_EQ(program.is_machine_code(), Features::detect().generated_code);
    std::ifstream maps("/proc/self/maps");
    ASSERT_TRUE(maps.is_open());
    for (std::string line; std::getline(maps, line);) EXPECT_EQ(line.find(" rwx"), std::string::npos) << line;
}

TEST(CompiledProgram, FallsBackToTheInterpreterWhereTheSystemRefusesCode) {
    // PR_SET_MDWE and PR_GET_MDWE of Linux 6.3, which older headers lack. The setting is final, so a child takes it.
    constexpr int set_deny_write_execute = 65;
    constexpr int get_deny_write_execute = 66;
    if (prctl(get_deny_write_execute, 0L, 0L, 0L, 0L) < 0)
        GTEST_SKIP() << "this kernel cannot refuse executable memory";
    const auto run_refused = [] {
        prctl(set_deny_write_execute, 1L, 0L, 0L, 0L);
        const CompiledProgram program(1, Features::detect());
        cryptonight::Registers r{1, 2, 3, 4, 5, 6, 7, 8, 9};
        cryptonight::Registers expected = r;
        cryptonight::run(cryptonight::generate_program(1), expected);
        program.run(r, 5, 6, 7, 8, 9);
        std::_Exit(!program.is_machine_code() && r == expected ? 0 : 1);
    };
    EXPECT_EXIT(run_refused(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace adit::cpu
