#include <fstream>
#include <regex>
#include <sstream>

#include "config/foreign_flags.hpp"
#include "config/help.hpp"
#include "config/lines.hpp"
#include "support/program.hpp"
#include "support/property.hpp"

namespace adit::config {
namespace {

TEST(CommandLine, ANodesLoginIsNoWalletAndGoesToNoOtherPool) {
    for (const std::string node : {"-P http://a.b:hunter:2@localhost:1", "-o http://localhost:1 -u a.b -p hunter:2",
                                   "--daemon -o localhost:1 --rpc-login a.b:hunter:2"}) {
        const auto pools = parsed("-a kawpow " + node + " -o http://localhost:2").client.pools;
        EXPECT_EQ(pools[0].rpc_login, (net::Login{"a.b", "hunter:2"})) << node;
        EXPECT_FALSE(pools[1].rpc_login);
        EXPECT_EQ(pools[1].user + pools[1].password, "x");
        EXPECT_THAT(refusal_of("-a kawpow " + node + " -o localhost:2"), HasSubstr("no wallet"));
    }
    EXPECT_EQ(parsed("-a cn/0 -P daemon+http://W:x@localhost:1").client.pools[0].user, "W");
    EXPECT_EQ(parsed("-a firo -P http://me:hunter2@localhost:1 -u W").client.pools[0].user, "W");
    for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
             {"-a firo -P http://me:hunter2@localhost:1", "needs an address to pay"},
             {"-a kawpow -o http://localhost:1 --rpc-login hunter2", "a colon"},
             {"-a kawpow -o localhost:1 -u W --rpc-login me:hunter2", "is no node"},
             {"-a kawpow -o http://me:hunter2@localhost:1 --rpc-cookie file", "keep one"},
             {"-a kawpow -o localhost:1 -u W -x hunter2@localhost:2", "USER:PASS@"},
             {"-a zano -o http://localhost:1 -u W", "--daemon -o HOST:11777"}})
        EXPECT_THAT(refusal_of(line), AllOf(HasSubstr(cause), Not(HasSubstr("hunter"))));
}

TEST(CommandLine, AProxysLoginGoesWithThatProxyAlone) {
    const auto pools = mining_with("-x me:secret@localhost:1 -o b:1 -o c:1 -x localhost:2").client.pools;
    EXPECT_EQ(pools[1].proxy_login, (net::Login{"me", "secret"}));
    EXPECT_FALSE(pools[2].proxy_login);
}

TEST(CommandLine, MineMayBeLeftOutAndValuesMayBeJoinedToTheirFlags) {
    for (const char* line : {"mine -a kawpow -o host:1 -u W -t 4", "--algo=KawPow --url=host:1 --user=W --threads=4",
                             "-akawpow -ohost:1 -uW -t4", "-a kawpow -o host:1 -t 4  -u W\r"}) {
        const Settings settings = parsed(line);
        EXPECT_EQ(settings.command, Command::mine);
        EXPECT_EQ(settings.client.pools.at(0).algorithm->name(), "kawpow");
        EXPECT_EQ(settings.client.pools.at(0).address.text(), "host:1");
        EXPECT_EQ(settings.client.pools.at(0).user, "W");
        EXPECT_EQ(settings.cpu.threads, 4U);
    }
}

TEST(CommandLine, ALoginByFlagsIsTakenExactly) {
    const pool::PoolSettings pool = parsed("-o a:1 -u name.123+5 --worker rig1 -p -p:a/s#%=").client.pools.at(0);
    EXPECT_EQ(pool.user, "name.123+5");
    EXPECT_EQ(pool.worker, "rig1");
    EXPECT_EQ(pool.password, "-p:a/s#%=");
}

TEST(CommandLine, PoolOptionsBelongToTheUrlBeforeThemOrToTheFirst) {
    const auto pools = parsed("--tls -u A -o a:1 -k -o b:2 -u B --nicehash --report-hashrate").client.pools;
    ASSERT_EQ(pools.size(), 2U);
    EXPECT_TRUE(pools[0].tls.enabled && pools[0].keep_alive && !pools[0].nicehash && pools[0].report_hashrate);
    EXPECT_TRUE(!pools[1].tls.enabled && !pools[1].keep_alive && pools[1].nicehash && pools[1].report_hashrate);
    EXPECT_EQ(pools[0].user + pools[1].user, "AB");
    EXPECT_FALSE(pools[0].algorithm);
}

TEST(CommandLine, ABackupWithoutLoginOrAlgorithmTakesItsNeighbours) {
    const auto pools = parsed("-o a:1 -o b:2 -a etchash -u W -p secret -o c:3 -o d:4 -u V").client.pools;
    for (const size_t i : {0, 1, 2}) EXPECT_EQ(pools[i].user + pools[i].password, "Wsecret");
    EXPECT_EQ(pools[3].user + pools[3].password, "Vx");
    for (const pool::PoolSettings& pool : pools) EXPECT_EQ(pool.algorithm->name(), "etchash");
}

TEST(CommandLine, AWorkerStaysPartOfTheUserOnlyWhereAUrlJoinedThem) {
    const auto pools = parsed("-a cn/0 -P W.50000@a:1 -P b:2 -P W@c:3 --rig-id rig1").client.pools;
    EXPECT_TRUE(pools[1].worker_came_with_user);
    EXPECT_FALSE(pools[2].worker_came_with_user);
}

TEST(CommandLine, AValueGivenTwiceForOnePoolIsRefused) {
    for (const char* line :
         {"-u ONE -o a:1 -u TWO -o b:1", "-o a:1 -u W -p secret -p other", "-P ONE@a:1 -u TWO",
          "-P acct.sub@a:1 --worker rig1", "-a kawpow -o a:1 -u W -a etchash -o b:1", "-o a:1 -u W -O V:secret"})
        EXPECT_THAT(refusal_of(line), AllOf(HasSubstr("given twice for the pool a:1"), Not(HasSubstr("secret"))))
            << line;
    EXPECT_EQ(parsed("-a cn/gpu -u W -o a:1 -a cryptonight_gpu -u W -o b:1").client.pools.at(1).user, "W");
    EXPECT_THAT(refusal_of("-o a:1 -u W -o b:1 --user="), HasSubstr("b:1 has no wallet"));
}

TEST(CommandLine, TlsIsInheritedWithTheLoginUnlessTheUrlNamesAScheme) {
    const auto pools =
        parsed("-o a:1 -o b:1 --tls-ca my.pem -u W -p secret -o stratum+tcp://c:1 -o d:1 -o e:1 -u V").client.pools;
    for (const size_t i : {0, 1, 3}) EXPECT_TRUE(pools[i].tls.enabled && pools[i].tls.ca_file == "my.pem") << i;
    for (const size_t i : {2, 4}) EXPECT_FALSE(pools[i].tls.enabled) << i;
    EXPECT_TRUE(parsed("-P stratum+ssl://W@a:1 -P b:1").client.pools[1].tls.enabled);
    const net::TlsSettings pinned =
        mining_with("--tls-fingerprint " + std::string(64, 'a') + " -o b:1").client.pools[1].tls;
    EXPECT_TRUE(pinned.enabled && pinned.verify && pinned.pin && !pinned.has_own_pin());
}

TEST(CommandLine, AProxyCoversEveryPoolThatNamesNone) {
    const auto pools =
        mining_with("-o b:1 -x 9050 -o stratum+tcp://c:1 -u V -o d:1 -x 9051 -o e:1 -x none").client.pools;
    for (const size_t i : {0, 1, 2}) EXPECT_EQ(pools[i].proxy.value().port, 9050) << i;
    EXPECT_EQ(pools[3].proxy.value().port, 9051);
    EXPECT_FALSE(pools[4].proxy);
}

TEST(CommandLine, TheResponseTimeoutCoversEveryWaitForAReply) {
    const pool::Timeouts timeouts = mining_with("--response-timeout 60").client.timeouts;
    for (const pool::Duration wait : {timeouts.connect, timeouts.probe, timeouts.response})
        EXPECT_EQ(wait, std::chrono::seconds(60));
}

TEST(CommandLine, NoAdviceIsTowardLessSecurity) {
    EXPECT_THAT(refusal_of("--tls-verify"), Not(HasSubstr("-no-")));
    EXPECT_THAT(refusal_of("--http-restricted"), Not(HasSubstr("-no-")));
    EXPECT_THAT(refusal_of("--use-ssl"), HasSubstr("did you mean --tls?"));
}

TEST(CommandLine, OptionsMayStandInAFileHoweverItWasSaved) {
    const test::ScratchFile file("\xef\xbb\xbf--url=a:1\r\n\r\n-u W\r\n-p\r\nmy $(secret)\r\n  --tls \r\n");
    const pool::PoolSettings pool = parsed("--options-file " + file.path() + " -a kawpow").client.pools.at(0);
    EXPECT_EQ(pool.user + "|" + pool.password, "W|my $(secret)");
    EXPECT_TRUE(pool.tls.enabled);
    const test::ScratchFile nested("--options-file " + file.path());
    EXPECT_THAT(refusal_of("--options-file " + nested.path()), HasSubstr("cannot name another"));
}

TEST(CommandLine, NamesTheCauseOfEachRefusal) {
    for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "no pool is named"},
             {"banch", "did you mean bench?"},
             {"bench --secnods 3", "did you mean --seconds?"},
             {"bench -opencll", "did you mean --opencl?"},
             {"--farm-rechek 3", "did you mean --farm-recheck?"},
             {"bench -a kawpwo", "did you mean kawpow?"},
             {"-o a:1 -a rx/0", "RandomX"},
             {"bench -o a:1", "`adit bench` has no option -o"},
             {"-o a:1 -u", "-u: its value is missing"},
             {"-o a:1 -u -p x", "-u: its value is missing"},
             {"-o a:1 -u --pass=x", "-u: its value is missing"},
             {"-o a:1 -u --tls\r", "-u: its value is missing"},
             {"-o a:1 --tls=no", "--tls: expected on or off"},
             {"-o a:1 --daemon=no", "--daemon: it takes no value"},
             {"-o a:1 -t 0", "-t: expected a whole number from 1 to 4096, not '0'"},
             {"-o a:1 --seconds nan", "--seconds: expected a number"},
             {"-o a:1 --gpu-memory 8000", "with its unit"},
             {"-o a:1 --bfactor 3,13", "from 0 to 12, not '13'"},
             {"-o ::1:3333", "["},
             {"-o a:1 --daemon -a cn/0", "needs an address to pay"},
             {"-a kawpow -o a:1", "no wallet"},
             {"pool --difficulty 0", "at least 1"},
             {"hash a b", "'b' belongs to no option"},
             {"-c /no/such/file", "cannot read '/no/such/file': No such file"},
         })
        EXPECT_THAT(refusal_of(line), HasSubstr(cause)) << line;
}

TEST(CommandLine, NoRefusalShowsAPassword) {
    for (const char* line :
         {"--pas=secret", "-o a:1 -p my secret", "stratum://w:secret@a:1", "-U stratum://w:secret@a:1",
          "-P stratum://w:secret@a:port", "-S a:1 -O w:secret", "-F http://w:secret@a:1", "-O w:my secret"})
        EXPECT_THAT(refusal_of(line), AllOf(Not("no error"), Not(HasSubstr("secret")))) << line;
}

TEST(CommandLine, AnOptionThatIsOneWordWithItsValueIsRefusedWithoutShowingIt) {
    for (const std::string_view word : {"--pass secret", "--pool stratum://w:secret@a:1", "--userpassw:secret"})
        EXPECT_THAT(input_error_of([&] { parse_command_line({&word, 1}); }),
                    AllOf(HasSubstr("its value"), Not(HasSubstr("secret"))));
}

TEST(CommandLine, ACommandMayEndALineThatWasSavedOnWindows) {
    EXPECT_EQ(parsed("demo\r").command, Command::demo);
    EXPECT_TRUE(parsed("help\r").wants_help);
}

TEST(CommandLine, ReadsCountsAndSizesWithPrefixes) {
    EXPECT_EQ(parse_count("18446744073709551615"), ~u64{0});
    EXPECT_EQ(parse_count("2.5G"), 2'500'000'000U);
    EXPECT_EQ(parse_count("4e9"), 4'000'000'000U);
    EXPECT_EQ(parse_size("8gb"), 8_GiB);
    for (const char* bad : {"", "G", "-1", "inf", "1e30", "1,5G"}) EXPECT_THROW(parse_count(bad), InputError) << bad;
}

TEST(CommandLine, AnyWordsAreReadOrRefusedWithAnInputError) {
    std::vector<std::string_view> vocabulary{"",     "0",    "1,2",  "-1", "a:1",  "80x24",
                                             "exit", "auto", "cn/r", "=",  "bench"};
    for (const Option& option : options()) vocabulary.push_back(option.name);
    for (const ForeignFlag& flag : foreign_flags())
        for (const std::string_view name : split(flag.names, ' ')) vocabulary.push_back(name);
    // Every flag meets every kind of value, which also shows that each foreign flag stands for an option that exists.
    for (const std::string_view flag : vocabulary)
        for (const std::string_view value : std::span(vocabulary).first(11))
            EXPECT_NO_THROW(refusal_of(fmt::format("-o a:1 {} {}", flag, value))) << flag << " " << value;
    EXPECT_PROPERTY([&](const std::vector<u16>& picks) {
        std::vector<std::string_view> words;
        words.reserve(picks.size());
        for (const u16 pick : picks) words.push_back(vocabulary[pick % vocabulary.size()]);
        RC_ASSERT(!input_error_of([&] { parse_command_line(words); }).empty());
    });
}

TEST(Help, StaysShortAndFreeOfOtherMinersFlags) {
    const std::string help = general_help();
    EXPECT_LE(split(help, '\n').size(), 45U);
    for (const std::string_view line : split(help, '\n')) EXPECT_LE(line.size(), 110U);
    EXPECT_THAT(help, Not(HasSubstr("--farm-recheck")));
    EXPECT_THAT(help_for(Command::bench), AllOf(HasSubstr("--job-interval"), Not(HasSubstr("--user"))));
    EXPECT_TRUE(parsed("help bench").wants_help);
}

TEST(RebootProgram, IsThePathOfAProgramAndNothingElse) {
    EXPECT_EQ(mining_with("--reboot-program /bin/sh").reboot_program, "/bin/sh");
    for (const std::string path : {"/no/such/program", "/bin", "/etc/passwd", "sh", "/bin/sh;true"})
        EXPECT_THAT(input_error_of([&] { mining_with("--reboot-program " + path); }), HasSubstr("path of a program"));
}

TEST(Help, EveryOptionHasAMeaning) {
    for (const Option& option : options()) EXPECT_FALSE(option.help.text.empty()) << option.name;
}

TEST(Help, TheManualNamesEveryOptionAndNoFlagThatIsUnknown) {
    const auto text_of = [](const char* page) {
        std::ostringstream text;
        text << std::ifstream(fmt::format("{}/docs/{}.md", ADIT_SOURCE_DIR, page)).rdbuf();
        return text.str();
    };
    const auto names = [](const std::string& text, std::string_view flag) {
        return text.find(fmt::format("`{}`", flag)) != std::string::npos ||
               text.find(fmt::format("`{} ", flag)) != std::string::npos;
    };
    const std::string commands = text_of("commands");
    for (const Option& option : options()) EXPECT_TRUE(names(commands, option.name)) << option.name;
    const std::string guide = text_of("other-miners");
    const std::regex flag("[` ](--?[a-zA-Z][-_a-zA-Z0-9]*)");
    ASSERT_TRUE(std::regex_search(guide, flag));
    for (std::sregex_iterator match(guide.begin(), guide.end(), flag), end; match != end; ++match)
        EXPECT_THAT(refusal_of(match->str(1)), Not(HasSubstr("unknown option")));
}

}  // namespace
}  // namespace adit::config
