// Mining never waits for its log, nor dies of it.

#include <filesystem>

#include <fcntl.h>
#include <unistd.h>

#include "cli/local_pool.hpp"
#include "miner/log_writer.hpp"
#include "support/eventually.hpp"

namespace adit::cli {
namespace {

using test::eventually;

/// A pipe that holds one page.
struct Pipe {
    Pipe() {
        EXPECT_EQ(pipe2(ends.data(), O_CLOEXEC), 0);
        fcntl(ends[1], F_SETPIPE_SZ, 4096);
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        for (const int end : ends) close(end);
    }

    std::string path() const { return fmt::format("/proc/{}/fd/{}", getpid(), ends[1]); }

    std::array<int, 2> ends{};
};

TEST(LogWriter, DropsAndCountsWhatFindsNoRoomAndSaysSoLater) {
    const Pipe pipe;
    miner::LogWriter writer(os::File::to_append(pipe.path()));
    const std::string line = std::string(1023, 'a') + '\n';
    for (int i = 0; i < 2000; ++i) writer.write(line);
    EXPECT_FALSE(writer.drain());
    EXPECT_THAT(writer.dropped_lines(), AllOf(testing::Ge(2000 - 1024 - 4U), testing::Le(2000 - 1024U)));

    std::string text;
    const auto read_more = [&] {
        std::array<char, 4096> bytes{};
        text.append(bytes.data(), read(pipe.ends[0], bytes.data(), bytes.size()));
    };
    while (text.size() < 100_KiB) read_more();
    writer.write("the last\n");
    while (!text.ends_with("the last\n")) read_more();
    EXPECT_EQ(std::ranges::count(text, 'a') / 1023 + writer.dropped_lines(), 2000U);
    EXPECT_THAT(text, HasSubstr("lines of the log were dropped)\n"));
}

class MiningLog : public testing::Test {
protected:
    std::string line(std::string_view more = "") const {
        return fmt::format("--cpu -t 1 -u W -o {} --seconds 120 --log-file {} {}", pool.address(), log.path(), more);
    }

    bool logs(std::string_view text) const {
        return eventually([&] { return log.content().find(text) != std::string::npos; });
    }

    LocalPool pool{"-a cn/upx2 --difficulty 4"};
    test::ScratchFile log;
};

TEST_F(MiningLog, APipeThatNobodyReadsHoldsUpNoShare) {
    const Pipe pipe;
    test::Program adit(ADIT_PROGRAM, line("--shares 300"), pipe.path());
    EXPECT_EQ(adit.wait(), 0);
    EXPECT_THAT(log.content(), AllOf(HasSubstr("Share 300 accepted"), HasSubstr("Summary")));
}

TEST_F(MiningLog, APipeWhoseReaderHasGoneEndsNothing) {
    std::optional<Pipe> pipe(std::in_place);
    test::Program adit(ADIT_PROGRAM, line("--shares 300"), pipe->path());
    pipe.reset();
    EXPECT_EQ(adit.wait(), 0);
    EXPECT_THAT(log.content(), AllOf(HasSubstr("could not be written to the log"), HasSubstr("Summary")));
}

TEST_F(MiningLog, SighupReopensAFileThatHasBeenMoved) {
    test::Program adit(line());
    ASSERT_TRUE(logs("Share 1 accepted"));
    const test::ScratchFile rotated;
    std::filesystem::rename(log.path(), rotated.path());
    adit.signal(SIGHUP);
    EXPECT_TRUE(logs(" accepted in "));
    adit.signal(SIGTERM);
    EXPECT_EQ(adit.wait(), 0);
    EXPECT_THAT(log.content(), HasSubstr("Summary"));
}

TEST_F(MiningLog, WhenItsTerminalIsClosedItEndsWithASummary) {
    // The second keeps the terminal as its own, but writes elsewhere.
    const test::ScratchFile script("exec \"$@\" 3>&1 >/dev/null");
    for (const std::string& launcher : {std::string("env "), "sh " + script.path() + " "}) {
        std::filesystem::resize_file(log.path(), 0);
        const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
        ASSERT_EQ(unlockpt(terminal), 0);
        test::Program adit("env", launcher + ADIT_PROGRAM " " + line(), ptsname(terminal));
        ASSERT_TRUE(logs("Share 1 accepted"));
        adit.signal(SIGHUP);
        ASSERT_TRUE(logs("Share 200 accepted")) << "the signal alone ends nothing";
        close(terminal);
        ASSERT_TRUE(logs("Summary"));
        EXPECT_EQ(adit.wait(), 0);
    }
}

}  // namespace
}  // namespace adit::cli
