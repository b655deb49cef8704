// The miner as a service of systemd, whose part a socket of the test's own plays.
#include "os/service.hpp"

#include <csignal>

#include <gmock/gmock.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "cli/local_pool.hpp"

namespace adit::miner {
namespace {

using testing::ElementsAre;

class ServiceTest : public testing::Test {
protected:
    ~ServiceTest() override {
        for (const char* const name : {"NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID"}) unsetenv(name);
        close(socket_);
        unlink(path.c_str());
    }

    /// An @ in front means the abstract namespace.
    void listen_on(const std::string& name) const {
        sockaddr_un address{.sun_family = AF_UNIX};
        name.copy(address.sun_path, sizeof address.sun_path - 1);
        if (name[0] == '@') address.sun_path[0] = 0;
        const auto length = static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + name.size());
        ASSERT_EQ(bind(socket_, reinterpret_cast<const sockaddr*>(&address), length), 0);
        setenv("NOTIFY_SOCKET", name.c_str(), 1);
    }

    /// Empty if none comes in time.
    std::string next_message(int milliseconds = 60'000) const {
        pollfd input{socket_, POLLIN, 0};
        if (poll(&input, 1, milliseconds) != 1) return {};
        std::string text(256, '\0');
        text.resize(std::max<ssize_t>(0, recv(socket_, text.data(), text.size(), 0)));
        return text;
    }

    std::string next_news() const {
        std::string message = next_message();
        while (message == "WATCHDOG=1") message = next_message();
        return message;
    }

    /// What a ServiceManager sends when it is told everything once.
    std::vector<std::string> whole_life() const {
        const os::ServiceManager service;
        service.say_ready();
        service.say_alive();
        service.expect_silence(std::chrono::seconds(60));
        service.say_stopping();
        std::vector<std::string> messages;
        for (std::string message; !(message = next_message(0)).empty();) messages.push_back(message);
        return messages;
    }

    const std::string path = testing::TempDir() + "adit-notify-" + std::to_string(getpid());

private:
    int socket_ = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
};

TEST_F(ServiceTest, SpeaksToAPathAndNeverShortensTheWatchdogsPatience) {
    listen_on(path);
    setenv("WATCHDOG_USEC", "90000000", 1);
    setenv("WATCHDOG_PID", std::to_string(getpid()).c_str(), 1);
    EXPECT_EQ(os::ServiceManager().feeding_interval(), std::chrono::seconds(30));
    EXPECT_THAT(whole_life(),
                ElementsAre("READY=1\nWATCHDOG_USEC=90000000", "WATCHDOG=1", "WATCHDOG_USEC=90000000", "STOPPING=1"));
}

TEST_F(ServiceTest, LeavesAloneAWatchdogThatIsMissingOrAnothers) {
    listen_on("@" + path);
    EXPECT_THAT(whole_life(), ElementsAre("READY=1", "STOPPING=1"));
    for (const char* const nonsense : {"", "0", "-5", "5s", "99999999999999999999"}) {
        setenv("WATCHDOG_USEC", nonsense, 1);
        EXPECT_THAT(whole_life(), ElementsAre("READY=1", "STOPPING=1")) << nonsense;
    }
    setenv("WATCHDOG_USEC", "1000000", 1);
    setenv("WATCHDOG_PID", std::to_string(getppid()).c_str(), 1);
    EXPECT_THAT(whole_life(), ElementsAre("READY=1", "STOPPING=1"));
}

TEST_F(ServiceTest, IsSilentWithAnAddressThatItCannotUse) {
    listen_on(path);
    for (const std::string& address : {std::string(), path + std::string(200, 'x'), path + "-gone", path.substr(1)}) {
        setenv("NOTIFY_SOCKET", address.c_str(), 1);
        EXPECT_THAT(whole_life(), ElementsAre()) << address;
    }
}

TEST_F(ServiceTest, TheMinerFeedsTheWatchdogWhileItBuildsADatasetAndSaysWhenItStops) {
    const cli::LocalPool pool("-a ethash");
    listen_on(path);
    setenv("WATCHDOG_USEC", "30000", 1);
    test::Program miner("-a ethash --cpu -t 1 --seconds 60 -u test -o " + pool.address());
    EXPECT_EQ(next_message(), "READY=1\nWATCHDOG_USEC=30000");
    while (miner.output().find("building the dataset") == std::string::npos) ASSERT_EQ(next_message(), "WATCHDOG=1");
    for (int i = 0; i < 5; ++i) ASSERT_EQ(next_message(), "WATCHDOG=1");
    EXPECT_THAT(miner.output(), testing::Not(testing::HasSubstr("built the dataset")));

    miner.signal(SIGTERM);
    EXPECT_EQ(next_news(), "STOPPING=1");
    EXPECT_EQ(miner.wait(), 0);
}

TEST_F(ServiceTest, SlowAfterAFaultTheMinerAsksForTimeToRestartAndDoesNotSayThatItStops) {
    const cli::LocalPool pool("-a ethash");
    listen_on(path);
    setenv("WATCHDOG_USEC", "3000000", 1);
    test::Program miner("-a ethash --opencl --gpu-memory 1M --seconds 60 -u test -o " + pool.address());
    EXPECT_EQ(next_news(), "READY=1\nWATCHDOG_USEC=3000000");
    EXPECT_EQ(next_news(), "WATCHDOG_USEC=600000000");
    EXPECT_EQ(miner.wait(), 1);
    EXPECT_EQ(next_message(0), "");
}

}  // namespace
}  // namespace adit::miner
