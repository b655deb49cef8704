#include "core/error.hpp"
#include "pool/rig.hpp"
#include "pool/rotation.hpp"
#include "support/fake_clock.hpp"

namespace adit::pool {
namespace {

using Progress = Rotation::Progress;
using Step = Rotation::Step;

ClientSettings two_pools(const Port& first, const Port& second) {
    ClientSettings settings = test_settings({test_pool("cn/0", first.address()), test_pool("cn/0", second.address())});
    settings.retries = 1;
    settings.return_interval = 20ms;
    return settings;
}

TEST(Rotation, RetriesThenMovesOnAndBacksOffForEver) {
    const ClientSettings settings{.pools = {{}, {}}, .retries = 2};
    Rotation rotation(settings);
    Step step{0, 0s};
    const auto fail = [&] { return step = rotation.after_failure(step.index, Progress::none, false).value(); };
    for (const Step wanted : {Step{0, 2s}, {1, 0s}, {1, 2s}, {0, 4s}, {0, 4s}, {1, 0s}, {1, 4s}, {0, 8s}})
        EXPECT_EQ(fail(), wanted);
    for (int i = 0; i < 4000; ++i) fail();
    EXPECT_EQ(step, (Step{0, 60s}));
    EXPECT_EQ(rotation.after_failure(0, Progress::worked, false), (Step{0, 2s})) << "a job ends the back-off";
    EXPECT_EQ(rotation.after_failure(0, Progress::worked, false), (Step{1, 0s})) << "but a pool that flaps is left";
    EXPECT_EQ(rotation.after_failure(1, Progress::stable, false), (Step{1, 0s}));
    EXPECT_EQ(rotation.after_failure(0, Progress::none, true), (Step{1, 0s}));
}

TEST(Rotation, NeverSpins) {
    const ClientSettings settings{.pools = {{}}, .retries = 0, .retry_pause = 0s};
    Rotation rotation(settings);
    EXPECT_EQ(rotation.after_failure(0, Progress::none, false), (Step{0, 20ms}));
    EXPECT_EQ(rotation.after_failure(0, Progress::none, false), (Step{0, 40ms}));
}

TEST(FieldFault, FailoverReturnsOnceTheFirstPoolServesJobs) {
    Port a;
    Port b;
    ClientSettings settings = two_pools(a, b);
    settings.retries = ClientSettings().retries;
    Rig rig(settings);
    Wire first = serve_cryptonote(a.accept(), 1);
    rig.job(0);
    a.refuse();
    first.close();
    Wire backup = serve_cryptonote(b.accept(), 2);
    const JobPtr backup_job = rig.job(1);

    // To be reachable is not enough, and the backup is mined meanwhile.
    a.listen();
    first = a.accept();
    first.reply(first.expect("login"), says::cryptonote_login());
    rig.submit(backup_job, 1);
    backup.reply(backup.expect("submit"), "true");
    EXPECT_EQ(rig.verdict(0).outcome, Outcome::accepted);
    EXPECT_EQ(rig.news().connections.size(), 2U);

    first.say(says::cryptonote_job(3));
    EXPECT_EQ(rig.job(2)->id, "3");
    EXPECT_EQ(rig.connection(2).index, 0U);
    EXPECT_EQ(rig.news().losses, 1U) << "the return idles no device";

    // A share that was on its way still reaches the pool that it belongs to.
    backup.say(says::cryptonote_job(4));
    rig.submit(backup_job, 2);
    backup.reply(backup.expect("submit"), "true");
    EXPECT_EQ(rig.verdict(1).outcome, Outcome::accepted);
    EXPECT_EQ(rig.news().jobs.size(), 3U);
}

TEST(FieldFault, FailoverNeverGivesUp) {
    Port a;
    Port b;
    a.refuse();
    b.refuse();
    Rig rig(two_pools(a, b));
    EXPECT_THAT(rig.failure(9).reason, HasSubstr("cannot connect: Connection refused"));
    b.listen();
    const Wire backup = serve_cryptonote(b.accept());
    EXPECT_EQ(rig.connection(0).index, 1U);
}

TEST(Failover, ReturnsToAnyBetterPool) {
    std::array<Port, 3> ports;
    ports[0].refuse();
    ports[1].refuse();
    ClientSettings settings = two_pools(ports[0], ports[1]);
    settings.pools.push_back(test_pool("cn/0", ports[2].address()));
    Rig rig(settings);
    std::vector<Wire> wires;
    for (size_t step = 0; step < 3; ++step) {
        if (step > 0) ports[2 - step].listen();
        wires.push_back(serve_cryptonote(ports[2 - step].accept()));
        EXPECT_EQ(rig.connection(step).index, 2 - step);
    }
}

TEST(Failover, GivesUpAtTheEndOfTheListIfToldTo) {
    Port a;
    Port b;
    ClientSettings settings = two_pools(a, b);
    settings.retries = 3;
    settings.give_up_after_last_pool = true;
    Rig rig(settings);
    for (Port* port : {&a, &b}) {
        Wire wire = port->accept();
        refuse_next(wire, "login", "Invalid address");
    }
    EXPECT_TRUE(eventually([&] { return rig.news().gave_up; }));
    EXPECT_EQ(rig.news().failures.size(), 2U) << "a refused login is not retried";
}

TEST(FieldFault, HalfOpenConnection) {
    const auto stall = [](Duration Timeouts::* timeout, const std::function<void(Wire&, Rig&)>& play) {
        Port port;
        ClientSettings settings = test_settings({test_pool("cn/0", port.address())});
        settings.timeouts.*timeout = 300ms;
        Rig rig(settings);
        Wire wire = port.accept();
        play(wire, rig);
        wire.read_to_end();
        port.accept().expect("login");
        return rig.failure(0).reason;
    };
    EXPECT_THAT(stall(&Timeouts::response, [](Wire&, Rig&) {}), HasSubstr("no answer to the login within 0.3 s"));
    EXPECT_THAT(stall(&Timeouts::response, [](Wire& wire, Rig&) { wire.write(R"({"id":1,"res)"); }),
                HasSubstr("no answer to the login"));
    EXPECT_THAT(stall(&Timeouts::response, [](Wire& wire, Rig&) { wire.reply(wire.hear(), says::cryptonote_login()); }),
                HasSubstr("within 0.3 s"));
    EXPECT_THAT(stall(&Timeouts::job, [](Wire& wire, Rig&) { wire = serve_cryptonote(std::move(wire)); }),
                HasSubstr("no new job"));
    EXPECT_THAT(stall(&Timeouts::response,
                      [](Wire& wire, Rig& rig) {
                          wire = serve_cryptonote(std::move(wire));
                          rig.submit(rig.job(0));
                      }),
                HasSubstr("silent for 0.3 s since a share"));
}

TEST(Failover, SlowSilenceAfterTheLoginDoesNotCountAsWork) {
    Port backup;
    std::array<Port, 2> ports;
    const auto settings_for = [&](const Port& port) {
        ClientSettings settings = two_pools(port, backup);
        // As by default, this outlasts the 10 s after which a connection is stable.
        settings.timeouts.response = 11s;
        return settings;
    };
    Rig heard(settings_for(ports[0]));
    Wire talker = serve_cryptonote(ports[0].accept());
    heard.job(0);

    Rig unheard(settings_for(ports[1]));
    const Wire mute = serve_cryptonote(ports[1].accept());
    unheard.submit(unheard.job(0));
    EXPECT_EQ(unheard.failure(0).next_index, 1U);

    talker.say(says::cryptonote_job(2));
    talker.close();
    EXPECT_EQ(heard.failure(0).next_index, 0U);
    EXPECT_EQ(heard.failure(0).pause, 0s);
}

TEST(Failover, AShareBelongsToTheConnectionThatBroughtItsJob) {
    Port port;
    Rig rig(test_pool("cn/0", port.address()));
    Wire wire = serve_cryptonote(port.accept());
    rig.submit(rig.job(0), 1);
    wire.expect("submit");
    wire.close();
    EXPECT_EQ(rig.verdict(0).outcome, Outcome::unanswered);

    wire = serve_cryptonote(port.accept());
    const JobPtr same_again = rig.job(1);
    rig.submit(rig.job(0), 2);
    rig.submit(same_again, 3);
    EXPECT_EQ(wire.expect("submit").at("params").at("nonce"), "03000000");
    EXPECT_EQ(rig.verdict(1).outcome, Outcome::dropped);
}

TEST(Failover, ALoopOfRedirectionsEnds) {
    Port port;
    Rig rig(test_pool("cn/0", port.address()));
    for (int i = 0; i < 6; ++i) {
        Wire wire = port.accept();
        wire.say(says::call("client.reconnect", "[]"));
        wire.read_to_end();
    }
    EXPECT_THAT(rig.failure(0).reason, HasSubstr("redirects"));
}

TEST(Client, StopsPromptlyAndAccountsForItsLastShares) {
    test::FakeClock clock;
    Port port;
    Rig rig(test_pool("cn/0", port.address()));
    Wire wire = serve_cryptonote(port.accept());
    rig.submit(rig.job(0));
    wire.expect("submit");
    std::atomic<bool> has_stopped = false;
    const std::jthread stopper([&] {
        rig.client().stop();
        has_stopped = true;
    });
    ASSERT_TRUE(eventually([&] {
        if (clock.elapsed() < 5s) clock.advance(10ms);
        return has_stopped.load();
    }));
    EXPECT_EQ(rig.news().verdicts.at(0).outcome, Outcome::unanswered);
}

TEST(Client, RefusesSettingsThatCannotWork) {
    const auto refusal = [](const std::function<void(PoolSettings&)>& spoil) {
        ClientSettings settings{.pools = {test_pool("cn/0", {"localhost", 1}, Protocol::daemon)}};
        spoil(settings.pools[0]);
        return [settings] { validate(settings); };
    };
    const auto says = [](const char* text) { return testing::ThrowsMessage<InputError>(HasSubstr(text)); };
    EXPECT_NO_THROW(refusal([](PoolSettings&) {})());
    EXPECT_THAT([] { validate({}); }, says("no pool"));
    EXPECT_THAT(refusal([](PoolSettings& pool) { pool.user.clear(); }), says("address to pay"));
    EXPECT_THAT(refusal([](PoolSettings& pool) { pool.algorithm.reset(); }), says("-a"));
    EXPECT_THAT(refusal([](PoolSettings& pool) { pool.algorithm = find_algorithm("karlsenhashv2"); }), says("HTTP"));
    EXPECT_THAT(refusal([](PoolSettings& pool) { pool.tls.pin.emplace(); }), says("clear text"));
    EXPECT_THAT(refusal([](PoolSettings& pool) { pool.poll_interval = 0s; }), says("poll interval"));
}

}  // namespace
}  // namespace adit::pool
