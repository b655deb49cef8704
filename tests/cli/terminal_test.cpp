#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include "cli/local_pool.hpp"
#include "support/eventually.hpp"

namespace adit::cli {
namespace {

/// The real adit with a terminal of its own as input and output, as a shell's script starts it.
class OnATerminal : public testing::Test {
protected:
    ~OnATerminal() override { close(terminal); }

    void start(const std::string& script_text, const std::string& words) {
        ASSERT_EQ(unlockpt(terminal), 0);
        script.emplace("exec <&1 2>&1; export TERM=xterm NO_COLOR=\n" + script_text);
        adit.emplace("bash", script->path() + " " ADIT_PROGRAM " --cpu -t 1 -u W --seconds 120 " + words,
                     ptsname(terminal));
    }

    void press(std::string_view keys) const { ASSERT_EQ(write(terminal, keys.data(), keys.size()), std::ssize(keys)); }

    /// Looks only at what has come since the last text that it found.
    testing::AssertionResult shows(std::string_view text) {
        const auto has_come = [&] {
            std::array<char, 4096> bytes{};
            for (ssize_t count = 0; (count = read(terminal, bytes.data(), bytes.size())) > 0;)
                screen.append(bytes.data(), count);
            return screen.find(text, seen) != std::string::npos;
        };
        if (!test::eventually(has_come)) return testing::AssertionFailure() << "no " << text << " in\n" << screen;
        seen = screen.find(text, seen) + text.size();
        return testing::AssertionSuccess();
    }

    bool is_as_usual() const {
        termios mode{};
        return tcgetattr(terminal, &mode) == 0 && (mode.c_lflag & ICANON) != 0 && (mode.c_lflag & ECHO) != 0;
    }

    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    std::optional<test::ScratchFile> script;
    std::optional<test::Program> adit;
    std::string screen;
    size_t seen = 0;
};

TEST_F(OnATerminal, KeysShowTheTableAndPauseAndTheTerminalIsPutBack) {
    const LocalPool pool("-a cn/upx2 --difficulty 100");
    start("exec \"$@\"", "--table-interval 0 -o " + pool.address());
    ASSERT_TRUE(shows("Keys: "));
    ASSERT_TRUE(test::eventually([&] { return !is_as_usual(); }));
    for (const auto& [keys, text] : {std::pair{"s", "Acc/ref/stale"},
                                     {"p", "Paused from the keyboard"},
                                     {"0", "Resumed CPU from"},
                                     {"0", "Paused CPU from"},
                                     {"r", "Resumed from"},
                                     {"l\x1b[20~", "come from no file"},
                                     {"\x03", "Summary"}}) {
        press(keys);
        ASSERT_TRUE(shows(text));
    }
    EXPECT_EQ(adit->wait(), 0);
    EXPECT_TRUE(is_as_usual());
    EXPECT_EQ(screen.find("Paused", screen.find("Resumed from")), std::string::npos) << "a function key is no number";
}

TEST_F(OnATerminal, InTheBackgroundItMinesOnAndLeavesTheKeysToTheShell) {
    const LocalPool pool("-a cn/upx2 --difficulty 100");
    start(R"(set -m; "$@" & read -r line; echo "shell got $line"; kill $!; wait $!; echo ended $?)",
          "-o " + pool.address());
    ASSERT_TRUE(shows("Share 1 accepted"));
    press("p");
    ASSERT_TRUE(shows("Share 3 accepted"));
    EXPECT_TRUE(is_as_usual());
    press("\n");
    EXPECT_TRUE(shows("shell got p"));
    EXPECT_TRUE(shows("ended 0"));
}

TEST_F(OnATerminal, ALongBuildHasABarThatStaysOutOfTheFile) {
    const LocalPool pool("-a ethash");
    const test::ScratchFile log;
    start("exec \"$@\"", "-a ethash -o " + pool.address() + " --log-file " + log.path());
    ASSERT_TRUE(shows("Building [...."));
    press("\x03");
    ASSERT_TRUE(shows("Summary"));
    EXPECT_TRUE(shows("\r\x1b[K"));
    EXPECT_EQ(adit->wait(), 0);
    EXPECT_THAT(log.content(),
                AllOf(HasSubstr("building the dataset"), Not(HasSubstr("Building [")), Not(HasSubstr("\x1b"))));
}

}  // namespace
}  // namespace adit::cli
