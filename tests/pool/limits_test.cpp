// What a hostile or broken pool can and cannot do to a miner.

#include <fstream>
#include <thread>

#include <boost/json/serialize.hpp>
#include <fmt/core.h>
#include <sys/resource.h>

#include "core/rate_limit.hpp"
#include "pool/rig.hpp"
#include "pool/share_book.hpp"
#include "support/fake_clock.hpp"

namespace adit::pool {
namespace {

/// While it lives, the process cannot take more than 32 MiB beyond what it has.
class MemoryCap {
public:
    MemoryCap() {
        getrlimit(RLIMIT_DATA, &before_);
        // A sanitizer keeps freed memory and maps shadows for it.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
        std::ifstream status("/proc/self/status");
        u64 kib = 0;
        for (std::string word; status >> word && word != "VmData:";) {
        }
        status >> kib;
        const rlimit cap{kib * 1_KiB + 32_MiB, before_.rlim_max};
        EXPECT_EQ(setrlimit(RLIMIT_DATA, &cap), 0);
#endif
    }
    ~MemoryCap() { setrlimit(RLIMIT_DATA, &before_); }

private:
    rlimit before_{};
};

/// Lets `abuse` loose under a memory cap, and expects this refusal and then a good job to be mined.
Rig::News expect_refusal(std::string_view refusal, const std::function<void(Wire&)>& abuse) {
    Port port;
    Rig rig(test_pool("ethash", port.address()));
    Wire wire = serve_stratum1(port.accept());
    rig.job(0);
    const MemoryCap cap;
    abuse(wire);
    EXPECT_TRUE(rig.gets_note(refusal)) << rig.all_text();
    wire.say('\n' + says::stratum1_job(15));
    rig.submit(rig.job_with_id("15"));
    wire.reply(wire.expect("mining.submit"), "true");
    EXPECT_EQ(rig.verdict(0).outcome, Outcome::accepted);
    EXPECT_THAT(rig.news().failures, IsEmpty());
    return rig.news();
}

/// It may have set the extranonce, so the miner logs in again.
void expect_unread_line_ends_connection(std::string_view reason, const std::function<void(Wire&)>& abuse) {
    Port port;
    Rig rig(test_pool("ethash", port.address()));
    Wire wire = serve_stratum1(port.accept());
    rig.job(0);
    const MemoryCap cap;
    abuse(wire);
    EXPECT_THAT(rig.failure(0).reason, HasSubstr(reason));
    wire = serve_stratum1(port.accept(), 2);
    EXPECT_EQ(rig.job(1)->id, "2");
}

TEST(Limits, LineLength) {
    expect_unread_line_ends_connection("past the limit of 64 KiB", [](Wire& wire) {
        const std::string piece(1_MiB, 'a');
        for (int i = 0; i < 128; ++i) wire.write(piece);
    });
}

TEST(Limits, Nesting) {
    expect_unread_line_ends_connection("past the limit of 16 levels",
                                       [](Wire& wire) { wire.say(says::call("x", std::string(60'000, '['))); });
}

TEST(Limits, JobRate) {
    test::FakeClock clock;
    Port port;
    Rig rig(test_pool("ethash", port.address()));
    Wire wire = serve_stratum1(port.accept());
    rig.job(0);
    // Each job comes by itself, since those that are read together are passed on as one.
    size_t sent = 1;
    for (; rig.news().notes.empty(); ++sent) {
        ASSERT_LT(sent, 110U);
        wire.say(says::stratum1_job(2 + static_cast<int>(sent % 10)));
        ASSERT_TRUE(eventually([&] { return rig.news().jobs.size() > sent || !rig.news().notes.empty(); }));
    }
    EXPECT_TRUE(clock.runs_until(10ms, [&] {
        wire.say(says::stratum1_job(2 + static_cast<int>(++sent % 10)));
        return clock.elapsed() >= 2s;
    }));
    EXPECT_LT(rig.news().jobs.size(), 110U + 2 * 24);
    EXPECT_THAT(rig.news().notes, ElementsAre(HasSubstr("past the limit of 20 a second")));
    wire.say(says::stratum1_job(15));
    EXPECT_TRUE(clock.runs_until(50ms, [&] { return rig.news().jobs.back()->id == "15"; }));
    EXPECT_THAT(rig.news().failures, IsEmpty());
}

TEST(Limits, Epoch) {
    const auto news = expect_refusal("belongs to no ethash epoch that is supported",
                                     [](Wire& wire) { wire.say(says::stratum1_job(2, true, says::header(9))); });
    EXPECT_EQ(news.losses, 1U) << "the old job is not mined on";

    const MemoryCap cap;
    Conversation talk(Protocol::kawpow);
    talk.log_in().hear(says::kawpow_job("ff", "18446744073709551615"));
    EXPECT_THAT(talk.refusals, ElementsAre(HasSubstr("past the limit of epoch 4095")));
}

TEST(Limits, APoolCannotFloodTheLog) {
    const test::FakeClock clock;
    const auto news = expect_refusal("not valid JSON", [](Wire& wire) {
        for (int i = 0; i < 2000; ++i) wire.say(fmt::format("junk {}", i));
    });
    EXPECT_LE(news.notes.size(), 31U);
}

TEST(Limits, APoolThatSendsOnlyBadJobsIsLeft) {
    Port port;
    ClientSettings settings = test_settings({test_pool("cn/0", port.address())});
    settings.timeouts.response = 1s;
    Rig rig(settings);
    Wire wire = serve_cryptonote(port.accept());
    rig.job(0);
    wire.say(says::cryptonote_job(2, R"("target":"00000000")"));
    EXPECT_THAT(rig.failure(0).reason, testing::ContainsRegex("no job that can be mined.*the target is zero"));
}

TEST(Limits, SharesThatAwaitAVerdictAreBounded) {
    ShareBook book;
    const auto job = std::make_shared<const Job>();
    book.add_job({job});
    for (size_t i = 0; i < ShareBook::max_open_shares; ++i) ASSERT_FALSE(book.add_share({job}));
    EXPECT_THAT(book.add_share({job}).value().reason, HasSubstr("higher difficulty"));
}

TEST(RateLimit, AllowsABurstAndThenItsRate) {
    RateLimit limit(3, 1s);
    const auto start = Clock::now();
    std::string admitted;
    for (const int second : {0, 0, 0, 0, 1, 1, 9, 9, 9, 9}) admitted += limit.admit(start + second * 1s) ? 'y' : 'n';
    EXPECT_EQ(admitted, "yyynynyyyn");
}

TEST(Text, NoControlCharacterAndNoPasswordGetsThrough) {
    Port port;
    PoolSettings pool = test_pool("cn/0", port.address());
    pool.password = "hunter\"2\t";
    Rig rig(pool);
    const std::string nasty = "\x1b[2J\a\r\n\xc2\x9b" + pool.password;
    const std::string nasty_json = json::serialize(json::string_view(nasty));

    Wire wire = port.accept();
    const std::string login = wire.read_until("\n");
    wire.say("\x1b]0;" + login.substr(login.find("pass")));
    rig.failure(0);

    wire = port.accept();
    wire.read_until("\n");
    wire.say(json::serialize(json::object{{"id", 1}, {"error", "cannot parse " + login + nasty}}));
    rig.failure(1);

    wire = serve_cryptonote(port.accept());
    rig.submit(rig.job(0));
    // The cut at 200 bytes falls inside the password.
    refuse_next(wire, "submit", std::string(193, '.') + pool.password);
    wire.say(says::call("client.show_message", "[" + nasty_json + "]"));
    wire.say(says::call("client.reconnect", "[" + nasty_json + ",1]"));
    wire.say(R"({"method":)" + nasty_json + "}");
    wire.say(says::cryptonote_job(2, R"("blob":)" + nasty_json));
    wire.say(says::cryptonote_job(2, R"("algo":)" + nasty_json));
    rig.failure(2);

    const std::string text = rig.all_text();
    EXPECT_THAT(text, HasSubstr(R"(the pool says: \x1b[2J\x07\x0d\x0a\xc2\x9b***)"));
    EXPECT_THAT(text, Not(HasSubstr("hunter")));
    EXPECT_THAT(text, testing::MatchesRegex("[ -~\n]*"));
    const Rig::News news = rig.news();
    EXPECT_EQ(std::ranges::count(text, '\n'),
              std::ssize(news.notes) + std::ssize(news.failures) + std::ssize(news.verdicts));
}

}  // namespace
}  // namespace adit::pool
