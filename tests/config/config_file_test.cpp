#include "config/config_file.hpp"

#include <set>

#include "config/lines.hpp"
#include "config/options.hpp"
#include "support/program.hpp"

namespace adit::config {
namespace {

const std::string rig_config_path = ADIT_SOURCE_DIR "/tests/config/config_seeds/xmrig.json";

Settings with_rig_config(const std::string& flags) {
    std::vector<std::string_view> words = split(flags, ' ');
    words.insert(words.end(), {"-c", rig_config_path});
    return parse_command_line(words);
}

Settings config_of(std::string_view text) {
    Settings settings;
    read_config(text, "c.json", settings);
    return settings;
}

std::string fault_in(std::string_view text) {
    return input_error_of([&] { config_of(text); });
}

TEST(ConfigFile, SendsACookieOnlyToThisMachine) {
    const auto with_node = [](const std::string& members) {
        return R"({"pools":[{"algo":"kawpow","rpc-cookie":"file",)" + members + "}]}";
    };
    EXPECT_EQ(config_of(with_node(R"("url":"http://127.0.0.1:1")")).client.pools[0].rpc_cookie, "file");
    for (const char* members : {R"("url":"http://node.example:1")", R"("url":"http://127.0.0.1:1","socks5":"a:1")"})
        EXPECT_THAT(fault_in(with_node(members)), HasSubstr("only for a node on this machine"));
}

TEST(ConfigFile, ReadsXmrigsPools) {
    const Settings settings = with_rig_config("");
    const auto& pools = settings.client.pools;
    ASSERT_EQ(pools.size(), 2U);
    EXPECT_EQ(pools[0].algorithm->name(), "cn/r");
    EXPECT_EQ(pools[0].user + " " + pools[0].password + " " + pools[0].worker, "wallet+5000 p:a/s#% rig1");
    EXPECT_TRUE(pools[0].tls.enabled && pools[0].tls.verify && pools[0].tls.sni && pools[0].nicehash);
    EXPECT_EQ(pools[0].proxy->text(), "127.0.0.1:9050");
    EXPECT_EQ(pools[0].keep_alive, std::chrono::seconds(60));
    EXPECT_FALSE(pools[1].algorithm || pools[1].tls.enabled);
    EXPECT_EQ(pools[1].address.text(), "[::1]:4444");
    EXPECT_EQ(pools[1].password, "x");
    EXPECT_EQ(pools[1].keep_alive, std::chrono::seconds(30));
    EXPECT_EQ(settings.client.retry_pause, std::chrono::seconds(7));
    EXPECT_EQ(settings.monitoring.http_port, 8080);
    EXPECT_FALSE(settings.colour || settings.verbose);
}

TEST(ConfigFile, EachPoolKeepsItsOwnAlgorithm) {
    const auto pools =
        config_of(R"({"pools":[{"url":"a:1","algo":"kawpow"},{"url":"b:1","algo":"cn/gpu"}]})").client.pools;
    EXPECT_EQ(pools.at(1).algorithm->name(), "cn/gpu");
}

TEST(ConfigFile, ReadsTheDevicesOfTheAlgorithmsProfile) {
    const Settings settings = with_rig_config("");
    EXPECT_EQ(chosen_by(settings), "0 cuda, 1 opencl, 2 cuda, cpu");
    EXPECT_EQ(settings.cpu.threads, 3U);
    const auto tuning = tuning_of(settings);
    EXPECT_EQ(std::tuple(tuning[0].blocks, tuning[0].threads, tuning[0].bfactor), std::tuple(80U, 24U, 6U));
    EXPECT_EQ(tuning[0].bsleep.count(), 25);
    EXPECT_EQ(tuning[1].batch_hashes, 2 * 896U);
    EXPECT_EQ(tuning[2].blocks, 40U);
    EXPECT_EQ(tuning_of(with_rig_config("-a cn/half"))[0].blocks, 80U);
    EXPECT_EQ(tuning_of(with_rig_config("-a cn-pico"))[0].blocks, std::nullopt);
    EXPECT_EQ(with_rig_config("-a cn-pico").cpu.threads, 6U);
}

TEST(ConfigFile, BackEndsThatItDoesNotMentionAreChosenAsUsual) {
    const auto chosen = [](std::string_view members) {
        return chosen_by(config_of(fmt::format(R"({{"pools":[{{"url":"a:1"}}],{}}})", members)));
    };
    EXPECT_EQ(chosen(""), "0 cuda, 1 opencl, 2 cuda");
    EXPECT_EQ(chosen(R"("cpu":false)"), "0 cuda, 1 opencl, 2 cuda");
    EXPECT_EQ(chosen(R"("cuda":{"enabled":true})"), "0 cuda, 2 cuda");
    EXPECT_EQ(chosen(R"("cuda":{"enabled":false},"opencl":false)"), "cpu");
}

TEST(ConfigFile, FlagsOverrideIt) {
    for (const pool::PoolSettings& pool : with_rig_config("-u mine -a cn/2").client.pools)
        EXPECT_EQ(pool.user + std::string(pool.algorithm->name()), "minecn/2");
    const Settings settings = with_rig_config("-o new:1 -u W --retries 8 --cuda -i 10");
    ASSERT_EQ(settings.client.pools.size(), 1U);
    EXPECT_EQ(settings.client.pools[0].password, "x");
    EXPECT_EQ(settings.client.retries, 8U);
    EXPECT_EQ(chosen_by(settings), "0 cuda, 2 cuda");
    const gpu::Options first = tuning_of(with_rig_config("-i 10"))[0];
    EXPECT_EQ(std::tuple(first.blocks, first.batch_hashes), std::tuple(std::nullopt, 1024U));
}

TEST(ConfigFile, TheOneBesideTheProgramIsReadOnlyWhenNoPoolIsNamed) {
    EXPECT_EQ(parse_command_line({}, rig_config_path).client.pools.size(), 2U);
    EXPECT_EQ(parse_command_line(split("-o a:1 -u W", ' '), rig_config_path).cpu.threads, std::nullopt);
    EXPECT_EQ(parse_command_line(split("bench", ' '), rig_config_path).cpu.threads, std::nullopt);
}

TEST(ConfigFile, AByteOrderMarkLineEndsAndLetterCaseChangeNothing) {
    const Settings settings =
        config_of("\xef\xbb\xbf\r\n{\r\n\"Pools\": [{\"URL\": \"a:1\", // caf\xe9\r\n},],\r\n} // end");
    EXPECT_EQ(settings.client.pools.at(0).address.text(), "a:1");
}

TEST(ConfigFile, AFaultIsGivenWithFileLineColumnAndCause) {
    for (const auto& [text, fault] : std::vector<std::pair<std::string, std::string>>{
             {"{\n  \"pools\": [\n    {\"url\": \"a:1\" \"pass\": \"secret\"}", "c.json:3:19: syntax error"},
             {"\xef\xbb\xbf{\r\n\"\xc3\xa9\": x}", "c.json:2:6: syntax error at 'x'"},
             {"{\"pools\": [\n", "c.json:2:1: the file ends too soon"},
             {R"({"pools": [{"url": "secret)", "c.json:1:27: the file ends too soon"},
             {"", "c.json:1:1: the file ends too soon"},
             {"{\n\"cpu\": / off\n}", "c.json:2:9: syntax error"},
             {"{\n\"cpu\": /* off", "c.json:2:14: the file ends too soon"},
             {"[]", "c.json:1:1: expected an object"},
             {"{}", "c.json:1:1: no pool is enabled"},
             {"{\n\"pools\": {}}", "c.json:2:10: pools: expected a list"},
             {"{\"pools\": [{\"url\": \"a:1\"},\n {\"user\": \"w\"}]}",
              "c.json:2:2: pools.1: this pool has no \"url\""},
             {"{\"pools\": [{\"url\": \"a:1\",\n\"tls\": \"yes\"}]}",
              "c.json:2:8: pools.0.tls: expected true or false"},
             {"{\"pools\": [{\"url\": \"a:1\",\n\"algo\": \"rx/0\"}]}", "c.json:2:9: pools.0.algo: "},
             {"{\"pools\": [{\"url\": \"a:1\"}],\n\"retries\": -1}", "c.json:2:12: retries: expected a whole number"},
             {R"({"pools": [{"url": "a:1"}], "background": true})", "does not hide itself"},
             {std::string(100'000, '['), "nest more than 32 deep"},
         })
        EXPECT_THAT(fault_in(text), AllOf(HasSubstr(fault), Not(HasSubstr("secret")))) << text.substr(0, 99);
}

std::string with_pool(std::string_view in_pool, std::string_view at_top = "") {
    return fmt::format(R"({{"pools":[{{"url":"a:1","user":"W",{}}}],{}}})", in_pool, at_top);
}

TEST(ConfigFile, ASlipInItsSyntaxIsNamed) {
    for (const auto& [members, cause] : {std::pair{R"("pass":"x" "tls":true)", "a comma"},
                                         {"'pass':'x'", "straight double quotes"},
                                         {"\"pass\":\xe2\x80\x9cx", "straight double quotes"},
                                         {R"("tls":True)", "lower case"},
                                         {R"("pass":"C:\x")", "backslash"},
                                         {R"(pass:"x")", "a key needs"},
                                         {R"("tls"=true)", "a colon"},
                                         {R"("tls":"true")", "without quotes"},
                                         {"\"pass\":\"x\n", "closing quote"},
                                         {"]", "brackets"}})
        EXPECT_THAT(fault_in(with_pool(members)), HasSubstr(cause)) << members;
    EXPECT_THAT(fault_in(with_pool("", R"("log-file":"C:\temp\new.log")")), HasSubstr("backslash"));
    EXPECT_THAT(fault_in(R"({"pool":[]})"), HasSubstr("is 'pool' a slip"));
    EXPECT_THAT(fault_in(R"({"pools":[{"uri":"a:1"}]})"), HasSubstr("is 'uri' a slip"));
}

TEST(ConfigKeys, ASlipThatCouldCostMoneyASecretOrACardIsRefused) {
    for (const auto& [members, mend] : {std::pair{R"("wallet":"V")", R"("user")"},
                                        {R"("usr":"V")", R"("user")"},
                                        {R"("ssl":true)", R"("tls")"},
                                        {R"("use_tls":true)", R"("tls")"},
                                        {R"("tsl":true)", R"("tls")"},
                                        {R"("socks":"a:1")", "socks5"},
                                        {R"("User":"V")", "twice"},
                                        {R"("user":"V")", "twice"}})
        EXPECT_THAT(fault_in(with_pool(members)), AllOf(HasSubstr("c.json:1:"), HasSubstr(mend))) << members;
    for (const auto& [members, mend] :
         {std::pair{R"("http":{"enabled":true,"access_token":"secret"})", R"("access-token")"},
          {R"("http":{"password":"secret"})", R"("access-token")"},
          {R"("access-token":"secret")", R"(in "http")"},
          {R"("temp-limit":70)", "tstop"},
          {R"("tsop":70)", "tstop"},
          {R"("tls":true)", "in its entry"},
          {R"("user":"V")", "in each entry"}})
        EXPECT_THAT(fault_in(with_pool("", members)), AllOf(HasSubstr(mend), Not(HasSubstr("secret")))) << members;
}

TEST(ConfigKeys, AnotherUnknownOneGetsAWarningWithItsPlaceAndTheNearestKey) {
    EXPECT_THAT(config_of(with_pool("\n\"password\":\"x\"", "\n\"retrys\":1,\"cpu\":{\"enable\":true}")).notes,
                testing::UnorderedElementsAre(
                    R"(c.json:2:12: pools.0.password: unknown key, which is ignored; did you mean "pass"?)",
                    HasSubstr(R"(did you mean "retries"?)"), HasSubstr(R"(did you mean "enabled"?)")));
    std::string many;
    for (int i = 0; i < 5000; ++i) many += fmt::format(R"("k{}":1,)", i);
    EXPECT_THAT(config_of(with_pool(many)).notes, AllOf(testing::SizeIs(21), Contains(HasSubstr("4980 more"))));
}

TEST(ConfigKeys, XmrigsOwnAreListedInOneLine) {
    EXPECT_THAT(with_rig_config("").notes, ElementsAre(AllOf(HasSubstr("no effect"), HasSubstr("autosave, "),
                                                             HasSubstr("cpu.huge-pages"), HasSubstr("cuda.cn.affinity"),
                                                             HasSubstr("donate-level"), Not(HasSubstr("retries")))));
    EXPECT_THAT(with_rig_config("-o a:1 -u W").notes, ElementsAre(HasSubstr(" pools")));
    EXPECT_THAT(
        config_of(
            with_pool(
                "",
                R"("tls":{"enabled":false,"cert":null},"randomx":{"init":-1},"cpu":{"rx/wow":[0],"cn-lite/0":false})"))
            .notes,
        ElementsAre(HasSubstr("cpu.cn-lite/0, cpu.rx/wow, randomx")));
}

TEST(ConfigKeys, ThoseThatMeanSomethingAreObeyed) {
    const auto algorithm = [](std::string_view in_pool, std::string_view at_top) {
        return config_of(with_pool(in_pool, at_top)).client.pools.at(0).algorithm->name();
    };
    EXPECT_EQ(algorithm(R"("algo":"cryptonight-heavy","variant":"xhv")", ""), "cn-heavy/xhv");
    EXPECT_EQ(algorithm(R"("variant":1)", R"("algo":"cryptonight-lite")"), "cn-lite/1");
    EXPECT_EQ(algorithm(R"("variant":-1)", R"("algo":"cryptonight")"), "cryptonight");
    EXPECT_EQ(algorithm(R"("algo":"cn/fast","variant":"msr")", ""), "cn/fast");
    EXPECT_THAT(fault_in(with_pool(R"("algo":"cn/r","variant":"xtl")")), HasSubstr("keep one"));

    const Settings old = config_of(with_pool("", R"("api":{"port":8080,"access-token":"T"},"threads":3,"tstop":70)"));
    EXPECT_EQ(std::tuple(old.monitoring.http_port, old.monitoring.http_token, old.cpu.threads,
                         tuning_of(old).at(0).pause_celsius),
              std::tuple(8080, "T", 3U, 70U));
    EXPECT_EQ(config_of(with_pool("", R"("http":{"enabled":false,"access-token":"T"})")).monitoring.http_token, "T");
    EXPECT_EQ(chosen_by(config_of(with_pool("", R"("cuda":{"enabled":true,"devices-hint":"2"})"))), "2 cuda");
}

TEST(ConfigKeys, EveryOptionOfMiningHasOne) {
    const std::set<std::string_view> without{"--pool",           "--port", "--config", "--options-file",
                                             "--reboot-program", "--help", "--version"};
    for (const Option& option : options()) {
        if ((option.commands & set_of(Command::mine)) == 0 || without.contains(option.name)) continue;
        if (option.name == "--url" || option.name == "--user") continue;
        const std::string member = fmt::format(R"("{}":null)", option.name.substr(2));
        const bool is_of_pool = std::holds_alternative<SetPool>(option.set);
        EXPECT_THAT(config_of(is_of_pool ? with_pool(member) : with_pool("", member)).notes, IsEmpty());
    }
}

TEST(ConfigKeys, ThoseForEachCardTakeAValueOrAList) {
    const Settings settings = config_of(with_pool(
        R"("coin":"RVN","worker":"rig1","report-hashrate":true)",
        R"("devices":[0,"0a:00.0"],"tstop":[80,70],"smooth":[true,false],"power-limit":[null,"70%"],"fan":60,)"
        R"("core-offset":-200,"gpu-memory":"auto,6G","api-bind":-3333,"exit-on-error":true)"));
    EXPECT_EQ(chosen_by(settings), "0 cuda, 2 cuda");
    const auto cards = tuning_of(settings);
    EXPECT_EQ(std::tuple(cards[0].pause_celsius, cards[0].is_smooth), std::tuple(80U, true));
    EXPECT_EQ(std::tuple(cards[1].pause_celsius, cards[1].is_smooth, cards[1].memory_limit_bytes),
              std::tuple(70U, false, 6_GiB));
    using enum sensors::Setting;
    EXPECT_EQ(cards[0].wishes, (sensors::Wishes{{fan, {60}}, {core_offset, {-200}}}));
    EXPECT_EQ(cards[1].wishes.at(power_limit), (sensors::Wish{70, true}));
    EXPECT_TRUE(settings.exit_on_error && settings.monitoring.api_is_read_only);
    const pool::PoolSettings& pool = settings.client.pools.at(0);
    EXPECT_EQ(std::tuple(pool.algorithm->name(), pool.worker, pool.report_hashrate),
              std::tuple("kawpow", "rig1", true));
    EXPECT_THAT(fault_in(with_pool("", R"("tstop":[80,"hot"])")), HasSubstr("tstop: expected a whole number"));
}

TEST(ConfigFile, BlanksAroundAPastedWalletAreNoPartOfIt) {
    EXPECT_EQ(config_of(R"({"pools":[{"url":"a:1","user":" W\t"}]})").client.pools.at(0).user, "W");
}

TEST(ConfigFile, NamesCardsByPciAddress) {
    const Settings settings =
        config_of(with_pool("", R"("cuda":{"enabled":true,"*":[{"index":"0a:00.0","blocks":7},{"index":0}]})"));
    EXPECT_EQ(chosen_by(settings), "0 cuda, 2 cuda");
    EXPECT_EQ(tuning_of(settings).at(0).blocks, std::nullopt);
    EXPECT_EQ(tuning_of(settings).at(1).blocks, 7U);
}

TEST(ConfigFile, CannotNameAProgramToRun) {
    const Settings settings = config_of(with_pool("", R"("reboot-program":"/bin/sh")"));
    EXPECT_EQ(settings.reboot_program, "");
    EXPECT_THAT(settings.notes, Contains(HasSubstr("reboot-program")));
}

TEST(ConfigFile, OnePastTheLimitOrAFolderIsRefused) {
    const test::ScratchFile file(std::string(max_config_bytes + 1, ' '));
    EXPECT_THAT(refusal_of("-c " + file.path()), HasSubstr("larger than 4 MiB"));
    EXPECT_THAT(refusal_of("-c /"), HasSubstr("Is a directory"));
}

}  // namespace
}  // namespace adit::config
