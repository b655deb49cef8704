// Prometheus and Chromium come from `scripts/install-packages test-full`.

#include <filesystem>
#include <regex>

#include "cli/local_pool.hpp"
#include "cli/mining_rig.hpp"
#include "core/bytes.hpp"

namespace adit::test {
namespace {

constexpr std::string_view markup_name = R"(<img/src=x/onerror="alert`1`">\é)";

/// A folder for another program's files, which is removed with the object.
class ScratchFolder {
public:
    ScratchFolder() = default;
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path(), ignored);
    }

    std::string path() const { return name_.path() + ".d"; }

private:
    ScratchFile name_;
};

void expect_promtool_accepts(const std::string& words, std::string_view input = "") {
    Program promtool("promtool", words);
    promtool.type(input);
    EXPECT_EQ(promtool.finish(), 0) << promtool.output() << promtool.errors();
}

boost::json::array query(const net::Address& prometheus, std::string_view expression) {
    std::string target = "GET /api/v1/query?query=";
    for (const u8 byte : bytes_of(expression)) target += fmt::format("%{:02x}", byte);
    const Answer answer = ask(prometheus, target);
    if (answer.status != 200) throw Error("{} gave {}", expression, answer.body);
    return answer.at("/data/result").as_array();
}

/// Every panel's query must be valid, and must find something unless it asks for what only a card has.
void expect_grafana_queries_work(const net::Address& prometheus) {
    const boost::json::value dashboard = boost::json::parse(file_text(ADIT_SOURCE_DIR "/farm/grafana.json"));
    for (const boost::json::value& panel : dashboard.at("panels").as_array()) {
        for (const boost::json::value& target : panel.at("targets").as_array()) {
            std::string expression(target.at("expr").as_string());
            expression = std::regex_replace(expression, std::regex(R"(\$rig)"), ".*");
            expression = std::regex_replace(expression, std::regex(R"(\$__rate_interval)"), "1m");
            const bool needs_card = std::regex_search(expression, std::regex("watts|celsius|fan|ceiling"));
            EXPECT_EQ(query(prometheus, expression).empty(), needs_card) << expression;
        }
    }
}

TEST(SlowPrometheus, EachAlertFiresOnItsFaultAlone) {
    expect_promtool_accepts("check rules " ADIT_SOURCE_DIR "/farm/alerts.yml");
    expect_promtool_accepts("test rules " ADIT_SOURCE_DIR "/tests/api/alerts_test.yml");
}

TEST(SlowPrometheus, ScrapesAMiningRig) {
    const MiningRig rig(fmt::format("--http-port 0 --http-access-token T --worker {}", markup_name));
    const ScratchFile config(fmt::format(R"(
global: {{scrape_interval: 1s, evaluation_interval: 1s}}
rule_files: ["{}/farm/alerts.yml"]
scrape_configs: [{{job_name: adit, authorization: {{credentials: T}}, static_configs: [{{targets: ["{}"]}}]}}]
)",
                                         ADIT_SOURCE_DIR, rig.http().text()));
    const ScratchFolder data;
    const net::Address address = free_address();
    const Program prometheus(
        "prometheus", fmt::format("--config.file={} --storage.tsdb.path={} --web.listen-address={}", config.path(),
                                  data.path(), address.text()));
    ASSERT_TRUE(prometheus.shows("Server is ready")) << prometheus.errors();
    ASSERT_TRUE(eventually([&] {
        return !query(address, "rate(adit_device_shares_total[1m]) > 0 and on () adit_device_hashes_per_second")
                    .empty();
    }));

    EXPECT_EQ(query(address, "adit_info").at(0).at_pointer("/metric/worker").as_string(), markup_name);
    EXPECT_TRUE(query(address, "ALERTS").empty());
    EXPECT_EQ(occurrences(ask(address, "GET /api/v1/rules").body, R"("health":"ok")"),
              occurrences(file_text(ADIT_SOURCE_DIR "/farm/alerts.yml"), "- alert:"));
    expect_grafana_queries_work(address);
    expect_promtool_accepts("check metrics", ask(rig.http(), "GET /metrics", bearer("T")).body);
}

/// The document once the page's script has run. Whatever is not on loopback goes to a proxy that refuses.
std::string page_in_chromium(const net::Address& address) {
    const ScratchFolder profile;
    Port proxy;
    proxy.refuse();
    Program chromium("timeout",
                     fmt::format("120 chromium --headless --no-sandbox --disable-gpu --disable-dev-shm-usage "
                                 "--disable-background-networking --proxy-server={} --user-data-dir={} "
                                 "--virtual-time-budget=3000 --dump-dom http://{}/",
                                 proxy.address().text(), profile.path(), address.text()));
    EXPECT_EQ(chromium.finish(), 0) << chromium.errors();
    return chromium.output();
}

double figure_on(const std::string& page, const std::string& id) {
    std::smatch match;
    if (!std::regex_search(page, match, std::regex("id=\"" + id + "\"[^>]*>([0-9.,]+)"))) return 0;
    return std::stod(std::regex_replace(match.str(1), std::regex(","), ""));
}

TEST(SlowChromium, ShowsLiveFiguresAndMarkupAsText) {
    if (file_text("/etc/os-release").find("\nID=ubuntu") != std::string::npos)
        GTEST_SKIP() << "Chromium is a snap here";
    const MiningRig rig(fmt::format("--http-port 0 --worker {}", markup_name), "<script>alert(2)</script><b>hi</b>");
    const auto accepted = [&] { return ask(rig.http(), "GET /status").at("/shares/accepted").to_number<double>(); };
    ASSERT_TRUE(eventually([&] {
        return ask(rig.http(), "GET /history/minutes").at("/points").as_array().size() >= 2 && accepted() > 0;
    }));

    const double before = accepted();
    const std::string page = page_in_chromium(rig.http());
    EXPECT_THAT(figure_on(page, "accepted"), AllOf(testing::Ge(before), testing::Le(accepted()))) << page;
    EXPECT_GT(figure_on(page, "rate"), 0);
    EXPECT_THAT(page, AllOf(HasSubstr(">mining<"), HasSubstr("<polyline"), HasSubstr(rig.pool_address().text())));
    EXPECT_THAT(page, HasSubstr(R"(>&lt;img/src=x/onerror="alert`1`"&gt;\é</h1>)"));
    EXPECT_THAT(page,
                AllOf(HasSubstr("&lt;script&gt;alert(2)&lt;/script&gt;&lt;b&gt;hi&lt;/b&gt;"), Not(HasSubstr("<b>"))));
    EXPECT_EQ(occurrences(page, "<img"), 1U);
    EXPECT_EQ(occurrences(page, "<script"), 1U);
}

TEST(SlowChromium, ShowsAPoolsWorkersAndTheirNamesAsText) {
    if (file_text("/etc/os-release").find("\nID=ubuntu") != std::string::npos)
        GTEST_SKIP() << "Chromium is a snap here";
    cli::LocalPool pool("-a cn/upx2 --difficulty 100 --http-port 0");
    const Program rig(fmt::format("-a cn/upx2 --cpu -t 1 -o {} -u <b>\"hi\\ --seconds 200", pool.address()));
    ASSERT_TRUE(pool.shows(": accepted"));
    const net::Address http = net::parse_address(pool.word_after("API at http://"));
    const std::string page = page_in_chromium(http);
    EXPECT_THAT(page, AllOf(HasSubstr(">serving<"), HasSubstr(">mining<"), HasSubstr(R"(>&lt;b&gt;"hi\</td>)")));
    EXPECT_GT(figure_on(page, "rate"), 0);
    expect_promtool_accepts("check metrics", ask(http, "GET /metrics").body);
}

TEST(SlowChromium, NothingIsGreenWhileWorkIsNotCredited) {
    if (file_text("/etc/os-release").find("\nID=ubuntu") != std::string::npos)
        GTEST_SKIP() << "Chromium is a snap here";
    MiningRig rig("--http-port 0 --response-timeout 200");
    rig.refuses = true;
    ASSERT_TRUE(
        eventually([&] { return ask(rig.http(), "GET /status").body.find("refuses every") != std::string::npos; }));
    EXPECT_THAT(page_in_chromium(rig.http()), AllOf(HasSubstr(">not credited<"), HasSubstr("refuses every share"),
                                                    Not(HasSubstr(R"(data-tone="good")"))));
}

}  // namespace
}  // namespace adit::test
