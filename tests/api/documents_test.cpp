#include <regex>
#include <set>

#include "api/client.hpp"
#include "api/dashboard.hpp"
#include "api/ethminer.hpp"
#include "api/metrics.hpp"
#include "api/pool_documents.hpp"
#include "api/xmrig.hpp"
#include "support/property.hpp"

namespace adit::api {
namespace {

using namespace test;

JobPtr etchash_job(u64 height) {
    return std::make_shared<Job>(Job{.work = Work::from_header(find_algorithm("etchash"), {}, height),
                                     .target = Target::from_difficulty(4'000'000'000)});
}

pool::Verdict verdict_on(size_t device, pool::Outcome outcome, bool is_stale = false) {
    pool::Verdict verdict{.share = {.job = etchash_job(0), .device = device}, .outcome = outcome, .stale = is_stale};
    verdict.share.digest.hash[4] = 0x80;  // It reaches a difficulty of 2^33.
    return verdict;
}

/// Cards 1 and 3 of a rig, the second with no sensors, after a change to the backup pool.
Snapshot two_cards() {
    miner::Ledger record;
    record.on_connected({.index = 0, .address = {"one.example.com", 4444}});
    record.on_job(etchash_job(0));
    record.on_failure({.reason = "gone"});
    record.on_connected({.index = 1, .address = {"two.example.com", 4444}});
    record.on_job(etchash_job(30'000));
    for (const size_t device : {1, 1, 3}) record.on_verdict(verdict_on(device, pool::Outcome::accepted));
    record.on_verdict(verdict_on(3, pool::Outcome::rejected, true));

    Snapshot snapshot{.uptime = Seconds(4999),
                      .version = "1.0.0",
                      .worker = "rig1",
                      .pool_urls = {"a://one", "a://two"},
                      .pool = record.status()};
    snapshot.time = engine::now();
    for (const auto& [number, address] : {std::pair(1U, "0000:01:00.0"), std::pair(3U, "0000:c1:00.0")})
        snapshot.devices.push_back({.status = {.number = number, .info = {"Card", Backend::cuda, true, address}},
                                    .shares = snapshot.pool.shares_by_device.at(number)});
    snapshot.devices[0].rates = {30'500'400.25, 30e6};
    snapshot.devices[1].rates = {31e6, 31e6};
    engine::DeviceStatus& first = snapshot.devices[0].status;
    first.state = engine::DeviceState::searching;
    first.temperature_celsius = 61;
    first.fan_percent = 55;
    first.watts = 120.5;
    first.ceiling = 32e6;
    first.wrong_hits = 2;
    snapshot.devices[1].status.state = engine::DeviceState::too_hot;
    return snapshot;
}

void expect_members(const json::value& document, std::initializer_list<std::pair<const char*, const char*>> members) {
    for (const auto& [pointer, expected] : members)
        EXPECT_EQ(document.at_pointer(pointer), json::parse(expected)) << pointer;
}

TEST(Documents, Stat1IsNineStringsInKilohashes) {
    EXPECT_EQ(
        json::serialize(ethminer_stat1(two_cards())),
        R"(["adit-1.0.0","83","61500;3;1","30500;31000","0;0;0","off;off","61;55;0;0","two.example.com:4444","2;1;0;0"])");
}

TEST(Documents, StatDetailKeepsTheNumbersOfTheCards) {
    expect_members(ethminer_stat_detail(two_cards()),
                   {{"/connection", R"({"connected":true,"switches":1,"uri":"a://two"})"},
                    {"/mining/epoch", "1"},
                    {"/mining/epoch_changes", "1"},
                    {"/devices/0/hardware/sensors", "[61,55,121]"},
                    {"/devices/0/mining/paused", "false"},
                    {"/devices/1/_index", "3"},
                    {"/devices/1/hardware/pci", R"("c1:00.0")"},
                    {"/devices/1/mining/hashrate", R"("0x01d905c0")"},
                    {"/devices/1/mining/pause_reason", R"("too hot")"}});
}

TEST(Documents, TheSummaryHasWhatHiveOsReads) {
    expect_members(xmrig_summary(two_cards(), 1, true),
                   {{"/algo", R"("etchash")"},
                    {"/hashrate/total", "[61500400.25,61000000,null]"},
                    {"/hashrate/threads/1", "[31000000,31000000,null]"},
                    {"/results/shares_good", "3"},
                    {"/results/shares_total", "4"},
                    {"/results/hashes_total", "12000000000"},
                    {"/results/best/2", "8589934592"},
                    {"/results/best/3", "0"},
                    {"/connection/failures", "1"},
                    {"/connection/error_log", "[]"},
                    {"/devices/1/number", "3"},
                    {"/devices/1/pci_bus", "193"},
                    {"/devices/1/shares", R"({"accepted":1,"refused":0,"stale":1,"unanswered":0,"dropped":0})"},
                    {"/devices/1/watts", "null"}});
    EXPECT_THAT(json::serialize(xmrig_summary(two_cards(), 2, true)),
                AllOf(Not(HasSubstr("threads")), Not(HasSubstr("error_log"))));
    expect_members(xmrig_backends(two_cards()),
                   {{"/0/enabled", "false"}, {"/2/threads/1/index", "3"}, {"/2/threads/0/health/fan_speed", "[55]"}});
}

TEST(Documents, MetricsLeaveOutWhatIsNotKnown) {
    EXPECT_THAT(metrics_text(two_cards()),
                AllOf(HasSubstr("\nadit_device_fan_ratio{device=\"1\"} 0.55\n"),
                      HasSubstr("\nadit_device_state{device=\"3\",state=\"too hot\"} 1\n"),
                      HasSubstr("\nadit_device_shares_total{device=\"3\",outcome=\"rejected\"} 1\n"),
                      HasSubstr("\nadit_pool_index 1\n"), Not(HasSubstr("adit_device_fan_ratio{device=\"3\"}"))));
}

TEST(Documents, ANameCannotLeaveItsLabel) {
    Snapshot snapshot = two_cards();
    snapshot.worker = as_utf8("é\\\"} 1\nforged 1");
    EXPECT_THAT(metrics_text(snapshot), HasSubstr(R"(worker="é\\\"} 1\nforged 1",)"));
    EXPECT_EQ(as_utf8("a\xff"), "a\\xff");
}

TEST(Documents, AnyNameLeavesThemWellFormed) {
    Snapshot snapshot = two_cards();
    const size_t lines = occurrences(metrics_text(snapshot), "\n");
    EXPECT_PROPERTY([&](const std::string& name) {
        snapshot.worker = as_utf8(name);
        RC_ASSERT(occurrences(metrics_text(snapshot), "\n") == lines);
        const json::value status = json::parse(json::serialize(status_document(snapshot, false)));
        RC_ASSERT(std::string(net::Field(status)["worker"].text()) == snapshot.worker);
    });
}

std::set<std::string> metric_names(const std::string& text) {
    const std::regex name("adit_[a-z_]+");
    return {std::sregex_token_iterator(text.begin(), text.end(), name), std::sregex_token_iterator()};
}

TEST(Documents, TheFarmFilesAndTheManualNameTheMetricsThatAreServed) {
    const std::set<std::string> served = metric_names(metrics_text(two_cards()) + metrics_text(PoolSnapshot()));
    for (const char* file : {"/farm/alerts.yml", "/farm/grafana.json"}) {
        const std::set<std::string> used = metric_names(file_text(ADIT_SOURCE_DIR + std::string(file)));
        EXPECT_THAT(used, AllOf(Not(testing::IsEmpty()), testing::IsSubsetOf(served))) << file;
    }
    EXPECT_EQ(metric_names(file_text(ADIT_SOURCE_DIR "/docs/apis.md")), served);
}

TEST(History, AveragesEachStepAndForgetsTheOldest) {
    History history;
    for (int second = 0; second < 2 * 86'400; ++second) history.add(std::array{static_cast<double>(second), 7.0});
    for (const auto& [name, seconds] :
         {std::pair("minutes", 600U), std::pair("hours", 7200U), std::pair("day", 86'400U)}) {
        const History::Span& span = *history.find(name);
        EXPECT_EQ(span.points.size() * span.step_seconds, seconds);
        EXPECT_NEAR(span.points.back()[0], 2 * 86'400 - static_cast<double>(span.step_seconds + 1) / 2, 1e-3);
        EXPECT_NEAR(span.points.front()[1], 7, 1e-9);
    }
}

TEST(Ledger, AShareDroppedForBacklogIsNotStale) {
    miner::ShareCounts counts;
    counts.add(verdict_on(0, pool::Outcome::dropped));
    EXPECT_EQ(std::pair(counts.dropped, counts.stale), std::pair(u64{1}, u64{0}));
}

TEST(Ledger, GivesTheLikelyCauseWhileWorkIsNotCredited) {
    miner::Ledger record;
    std::vector<engine::DeviceStatus> devices{{.state = engine::DeviceState::searching}};
    const auto cause = [&] { return miner::why_uncredited(record.status(), devices); };
    EXPECT_THAT(cause(), HasSubstr("no pool"));
    record.on_failure({.address = {"one", 1}, .reason = "the login was refused"});
    EXPECT_THAT(cause(), HasSubstr("one:1: the login was refused"));
    record.on_job(etchash_job(0));
    EXPECT_EQ(cause(), "");
    record.on_doubt("it refuses");
    EXPECT_EQ(cause(), "it refuses");
    record.on_doubt("");
    devices[0].state = engine::DeviceState::too_hot;
    EXPECT_THAT(cause(), HasSubstr("too hot"));
}

TEST(Ledger, KeepsOnlyTheLatestMessages) {
    miner::Ledger record;
    for (int i = 0; i < 1000; ++i) record.on_note(pool::Severity::info, std::to_string(i));
    record.on_note(pool::Severity::detail, "for a verbose log");
    EXPECT_EQ(record.status().messages.size(), miner::Ledger::max_messages);
    EXPECT_EQ(record.status().messages.front().text, "999");
}

}  // namespace
}  // namespace adit::api
