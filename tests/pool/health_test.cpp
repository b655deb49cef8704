#include "pool/health.hpp"

#include <fmt/core.h>

#include "net/mock_server.hpp"
#include "pool/rig.hpp"
#include "support/fake_clock.hpp"

namespace adit::pool {
namespace {

using test::MockServer;

class HealthRule : public testing::Test {
protected:
    static JobPtr job_of(int mark, std::string_view algorithm = "ethash", u64 height = 1) {
        return std::make_shared<const Job>(Job{
            .work = Work::from_header(find_algorithm(algorithm), parse_hash(says::header(mark), "header"), height)});
    }

    void job(int mark, bool is_first = false, u64 height = 1) {
        health.saw_job(*job_of(mark, "ethash", height), is_first, now);
    }

    /// Gives whether the pool has failed after these verdicts, which come `apart`.
    bool fails_after(int count, Outcome outcome, Duration apart, const JobPtr& of = job_of(1)) {
        for (int i = 0; i < count; ++i)
            health.saw_verdict({.share = {of}, .outcome = outcome, .reason = "No"}, now += apart);
        return health.has_failed(now);
    }

    ClientSettings settings;
    Health health{settings};
    Health::Time now{1000h};
};

TEST_F(HealthRule, FiveLostSharesInARowOverTheResponseTimeoutAreAFailure) {
    for (const Outcome outcome : {Outcome::rejected, Outcome::unanswered, Outcome::dropped}) {
        EXPECT_FALSE(fails_after(4, outcome, 1min));
        EXPECT_EQ(health.doubt(), "");
        EXPECT_TRUE(fails_after(1, outcome, 1min));
        EXPECT_THAT(health.doubt(), HasSubstr("No"));
        EXPECT_FALSE(fails_after(1, Outcome::accepted, 1s));
        EXPECT_EQ(health.doubt(), "");
    }
}

TEST_F(HealthRule, ABurstOfRefusalsShowsAtOnceButIsNoFailure) {
    EXPECT_FALSE(fails_after(2000, Outcome::rejected, 1ms));
    EXPECT_THAT(health.doubt(), HasSubstr("refuses every share"));
    EXPECT_FALSE(fails_after(1, Outcome::accepted, 1h));
    EXPECT_FALSE(fails_after(2000, Outcome::rejected, 1ms));
    EXPECT_EQ(health.doubt(), "") << "at a pool that has paid it takes some seconds";
}

TEST_F(HealthRule, SharesLostBeforeTheLastCreditDoNotCount) {
    fails_after(1, Outcome::accepted, 1s);
    now += 10s;
    for (int i = 0; i < 9; ++i)
        health.saw_verdict({.share = {job_of(1)}, .outcome = Outcome::unanswered, .latency = 20s}, now);
    EXPECT_FALSE(health.has_failed(now));
}

TEST_F(HealthRule, ASlowChainAndAHighDifficultyAreNoFailure) {
    for (int mark = 1; mark < 16; ++mark) {
        job(mark);
        EXPECT_FALSE(health.has_failed(now += 599s));
    }
    settings.timeouts.job = 0s;
    EXPECT_FALSE(health.has_failed(now += 100h));
}

TEST_F(HealthRule, OldJobsAreNotFreshOnAnyConnectionOrInTurn) {
    job(1, true);
    job(2);
    for (int step = 0; step < 5; ++step) {
        now += 100s;
        job(1 + step % 2, step % 3 == 0);
        EXPECT_FALSE(health.has_failed(now));
    }
    EXPECT_TRUE(health.has_failed(now += 100s));
    EXPECT_THAT(health.doubt(), HasSubstr("no new job within 600 s"));
    fails_after(1, Outcome::accepted, 1s);
    EXPECT_TRUE(health.is_stuck()) << "a stuck node may well say yes";
}

TEST_F(HealthRule, AStuckPoolMustShowMoreThanALoginsJob) {
    job(1, true);
    ASSERT_TRUE(health.has_failed(now += 600s));
    job(2, true);
    EXPECT_TRUE(health.is_stuck());
    EXPECT_FALSE(health.has_failed(now + 599s)) << "it is mined on if there is no other";
    job(3, true, 2);
    EXPECT_FALSE(health.is_stuck());
}

TEST_F(HealthRule, NewBlobsOnOneBlockAreFreshForHalfAnHour) {
    Bytes blob(76);
    const auto next_blob = [&] {
        ++blob.back();
        health.saw_job({.work = Work::from_blob(find_algorithm("cn/0"), blob, 5, 39)}, false, now += 1min);
        return health.has_failed(now);
    };
    for (int minute = 0; minute < 39; ++minute) EXPECT_FALSE(next_blob());
    EXPECT_TRUE(next_blob());
    ++blob[10];
    EXPECT_FALSE(next_blob());
}

TEST_F(HealthRule, APoolThatFailsAgainIsLeftAloneForLonger) {
    for (const Duration bar : {5min, 10min, 20min, 40min, 80min, 80min}) {
        ASSERT_TRUE(fails_after(5, Outcome::rejected, 10s));
        health.leave(now, true);
        EXPECT_TRUE(health.is_barred(now + bar - 1s));
        EXPECT_FALSE(health.is_barred(now += bar));
        EXPECT_NE(health.doubt(), "");
    }
    fails_after(1, Outcome::accepted, 24h);
    health.leave(now, true);
    EXPECT_FALSE(health.is_barred(now));
}

TEST_F(HealthRule, AdvisesASiblingOnlyWhereThatWouldChangeTheHashes) {
    const auto advice = [&](std::string_view algorithm, u64 height) {
        fails_after(1, Outcome::accepted, 1s);
        fails_after(5, Outcome::rejected, 2s, job_of(1, algorithm, height));
        return health.doubt();
    };
    EXPECT_THAT(advice("ethash", 24'960'000), HasSubstr("try -a etchash"));
    EXPECT_THAT(advice("etchash", 24'960'000), HasSubstr("try -a ethash"));
    EXPECT_THAT(advice("ethash", 2'700'100), Not(HasSubstr("try -a")));
    EXPECT_THAT(advice("etchash", 2'700'100), AllOf(HasSubstr("Mordor"), Not(HasSubstr("try -a"))));
}

/// An eth-proxy pool that counts its logins.
struct CountingPool {
    std::atomic<int> logins = 0;
    std::atomic<int> mark = 1;
    std::atomic<bool> accepts = true;
    MockServer server{MockServer::Speaks::lines, [this](MockServer::Client& client, Field request) {
                          const std::string_view method = request["method"].text();
                          logins += method == "eth_submitLogin" ? 1 : 0;
                          if (method == "eth_getWork") {
                              client.say(says::eth_proxy_job(mark));
                              client.every(10ms, [&] { client.say(says::eth_proxy_job(mark)); });
                          } else {
                              const bool is_ok = accepts || method == "eth_submitLogin";
                              client.say(test::reply_to(request, is_ok ? R"("result":true)" : R"("result":false)"));
                          }
                      }};

    PoolSettings settings() const { return test_pool("ethash", server.address(), Protocol::eth_proxy); }
};

/// Submits a share of the latest job every second until `is_done`. The clock all but stands while a verdict is awaited.
bool mine_until(test::FakeClock& clock, Rig& rig, const std::function<bool(const Rig::News&)>& is_done) {
    rig.job(0);
    return clock.runs_until(10ms, [&] {
        const Rig::News news = rig.news();
        if (news.connections.size() == news.failures.size()) return false;
        rig.submit(news.jobs.back(), news.verdicts.size());
        EXPECT_TRUE(clock.runs_until(1ms, [&] { return rig.news().verdicts.size() > news.verdicts.size(); }));
        clock.advance(1s);
        return is_done(rig.news());
    });
}

TEST(Health, APoolThatRefusesEveryShareIsLeftAndNotTriedAgainAtOnce) {
    test::FakeClock clock;
    CountingPool first;
    const CountingPool backup;
    first.accepts = false;
    ClientSettings settings = test_settings({first.settings(), backup.settings()});
    settings.timeouts.response = 20s;
    settings.return_interval = 5ms;
    Rig rig(settings);
    ASSERT_TRUE(mine_until(clock, rig, [](const Rig::News& news) {
        return std::ranges::count(news.verdicts, Outcome::accepted, &Verdict::outcome) >= 20;
    }));
    EXPECT_THAT(rig.failure(0).reason, HasSubstr("refuses every share"));
    EXPECT_THAT(rig.news().doubts, ElementsAre(HasSubstr("refuses every share"), ""));
    EXPECT_EQ(first.logins, 1);
}

TEST(Health, WithNoOtherPoolItKeepsTryingAndSaysSoUntilAShareCounts) {
    test::FakeClock clock;
    CountingPool only;
    only.accepts = false;
    ClientSettings settings = test_settings({only.settings()});
    settings.timeouts.response = 20s;
    Rig rig(settings);
    ASSERT_TRUE(mine_until(clock, rig, [](const Rig::News& news) {
        return news.connections.size() >= 3 && !news.doubts.empty() && !news.doubts.back().empty();
    }));
    only.accepts = true;
    EXPECT_TRUE(mine_until(clock, rig, [](const Rig::News& news) {
        return news.verdicts.back().outcome == Outcome::accepted && news.doubts.back().empty();
    }));
}

TEST(Health, JobsWithoutAnAnswerToTheLoginAreNotCredited) {
    Port port;
    ClientSettings settings = test_settings({test_pool("kawpow", port.address())});
    settings.timeouts.response = 5s;
    const Rig rig(settings);
    Wire wire = port.accept();
    wire.reply(wire.expect("mining.subscribe"), "true");
    wire.say(says::kawpow_job("ff"));
    ASSERT_TRUE(eventually([&] { return !rig.news().doubts.empty(); }));
    EXPECT_THAT(rig.news().doubts.front(), HasSubstr("does not answer the login"));
}

TEST(Health, APoolThatRepeatsOneJobIsLeftUntilItHasANewOne) {
    CountingPool first;
    CountingPool backup;
    ClientSettings settings = test_settings({first.settings(), backup.settings()});
    settings.timeouts.job = 1s;
    settings.return_interval = 5ms;
    Rig rig(settings);
    EXPECT_THAT(rig.failure(0).reason, HasSubstr("no new job within 1 s"));
    EXPECT_EQ(rig.connection(1).index, 1U);
    ASSERT_TRUE(eventually([&] { return first.logins == 2; }));
    backup.mark = 2;
    rig.job_with_id(says::header(2));
    EXPECT_EQ(rig.news().connections.size(), 2U) << "to log in is not enough";
    first.mark = 3;
    EXPECT_EQ(rig.connection(2).index, 0U);
}

TEST(Health, AHealthyBackupIsTakenUpAgainWhileAFailedPoolIsMinedForWantOfIt) {
    const CountingPool stuck;
    Port backup;
    backup.refuse();
    ClientSettings settings = test_settings({stuck.settings(), test_pool("cn/0", backup.address())});
    settings.timeouts.job = 1s;
    settings.return_interval = 5ms;
    Rig rig(settings);
    EXPECT_EQ(rig.connection(1).index, 0U);
    const size_t failures = rig.news().failures.size();
    backup.listen();
    const Wire wire = serve_cryptonote(backup.accept());
    EXPECT_EQ(rig.connection(2).index, 1U);
    EXPECT_EQ(rig.news().failures.size(), failures);
}

}  // namespace
}  // namespace adit::pool
