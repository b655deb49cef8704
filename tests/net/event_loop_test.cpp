#include "net/event_loop.hpp"

#include <gmock/gmock.h>

#include "net/connection.hpp"
#include "net/wire.hpp"

namespace adit::net {
namespace {

using namespace std::chrono_literals;

TEST(Timer, NeverFiresOnceItIsCancelledRestartedOrDestroyed) {
    EventLoop loop;
    Timer first(loop);
    Timer cancelled(loop);
    Timer restarted(loop);
    auto destroyed = std::make_unique<Timer>(loop);
    std::string fired;
    // All four have expired by the time that the loop starts.
    first.start(-1s, [&] {
        cancelled.cancel();
        destroyed.reset();
        restarted.start(5ms, [&] {
            fired += "second";
            loop.quit();
        });
    });
    for (Timer* timer : {&cancelled, &restarted, destroyed.get()}) timer->start({}, [&] { fired += "wrong"; });
    loop.start();
    loop.join();
    EXPECT_EQ(fired, "second");
}

TEST(Connection, HangsUpOnAPeerThatDoesNotRead) {
    const test::Port port;
    EventLoop loop;
    std::string reason;
    std::optional<Connection> connection;
    const auto flood = [&] {
        for (int i = 0; i < 64; ++i) connection->send(std::string(1_MiB, 'x'));
    };
    connection.emplace(loop, Route{.address = port.address()},
                       Connection::Callbacks{.on_open = flood, .on_close = [&](const std::string& why) {
                                                 reason = why;
                                                 loop.quit();
                                             }});
    loop.start();
    loop.join();
    EXPECT_THAT(reason, testing::HasSubstr("stopped reading"));
}

}  // namespace
}  // namespace adit::net
