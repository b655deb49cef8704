#include <csignal>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "config/lines.hpp"
#include "core/text.hpp"
#include "support/program.hpp"
#include "support/vectors.hpp"

namespace adit::cli {
namespace {

using testing::HasSubstr;

using test::Program;

/// Runs `adit hash` on the chosen lines of a vector file, and compares every answer.
template <class Choose>
void expect_vectors_hash_right(const std::string& name, const Choose& is_chosen) {
    std::vector<test::Vector> vectors = test::read_vectors(name);
    std::erase_if(vectors, [&](const test::Vector& vector) { return !is_chosen(vector); });
    ASSERT_FALSE(vectors.empty());
    std::string text;
    for (const test::Vector& vector : vectors) {
        boost::json::object line = boost::json::parse(vector.line).as_object();
        line.erase("hash");
        line.erase("mix");
        text += serialize(line) + "\n";
    }
    const test::ScratchFile file(text);
    Program adit("hash " + file.path());
    ASSERT_EQ(adit.finish(), 0) << adit.errors();
    const std::string output = adit.output();
    const auto answers = split(trimmed(output), '\n');
    ASSERT_EQ(answers.size(), vectors.size());
    for (size_t i = 0; i < vectors.size(); ++i)
        EXPECT_TRUE(boost::json::parse(answers[i]) == boost::json::parse(vectors[i].line)) << answers[i];
}

TEST(HashCommand, GivesTheKnownAnswersOfEachFamily) {
    // Those that need the first light cache or none. FishHash's is slow to build, and the library's tests have it.
    for (const char* file : {"ethash.jsonl", "progpow.jsonl", "relatives.jsonl"})
        expect_vectors_hash_right(file, [](const test::Vector& vector) {
            const TableKey table = vector.attempt().work.table;
            return table.cache_bytes == 0 || table.shares_cache_with(find_algorithm("ethash").table_at(0));
        });
    expect_vectors_hash_right("cryptonight.jsonl", [](const test::Vector& vector) {
        return vector.text("algo") == "cn-pico" || vector.text("algo") == "cn/r";
    });
}

TEST(HashCommand, SlowGivesEveryKnownAnswerOfFishhashAutolykosAndOctopus) {
    expect_vectors_hash_right("relatives.jsonl", [](const test::Vector&) { return true; });
}

TEST(HashCommand, AnswersEachLineAsItIsTypedAndFailsForABadOne) {
    Program adit("hash -a cn/0");
    adit.type("{\"input\":\"5468697320697320612074657374\"}\n{\"half a line");
    EXPECT_TRUE(adit.shows("a084f01d1437a09c6985401b60d43554ae105802c5f5d8a9b3253649c0be6605"));
    adit.type("\n");
    EXPECT_TRUE(adit.shows(R"({"line":2,"error":)"));
    EXPECT_EQ(adit.finish(), 1);
    EXPECT_EQ(adit.errors(), "adit: 1 line came back with an error\n");
}

TEST(HashCommand, EndsOnCtrlCWhileItWaitsForInput) {
    Program adit("hash");
    adit.type("?\n");
    ASSERT_TRUE(adit.shows("error"));
    adit.signal(SIGINT);
    EXPECT_EQ(adit.wait(), 1);
    EXPECT_EQ(adit.errors(), "adit: interrupted\n");
}

TEST(BenchCommand, PrintsOneJsonObject) {
    for (const std::string flags : {"", " --job-interval 0.25 --jobs-per-height 1"}) {
        Program adit("bench --cpu -t 1 -a cn/upx2 --height 7 --seconds 1 --warm-up 0 --json" + flags);
        ASSERT_EQ(adit.finish(), 0) << adit.errors();
        const boost::json::value result = boost::json::parse(adit.output());
        const boost::json::value& device = result.at("devices").at(0);
        EXPECT_EQ(result.at("algo").as_string(), "cn/upx2");
        EXPECT_EQ(result.at("height").as_int64(), 7);
        EXPECT_EQ(result.at("jobs").as_int64(), flags.empty() ? 1 : 4);
        EXPECT_GT(result.at("hashes_per_second").as_double(), 10);
        EXPECT_GT(result.at("cpu_share").as_double(), 0);
        EXPECT_EQ(device.at("hashes_per_second").as_double(), result.at("hashes_per_second").as_double());
        EXPECT_EQ(device.at("backend").as_string(), "cpu");
        EXPECT_GT(device.at("batch_seconds").as_double(), 0);
        EXPECT_GT(device.at("longest_pause_seconds").as_double(), 0);
    }
}

TEST(SelftestCommand, PassesOnTheCpu) {
    Program adit("selftest --cpu -a cn/r --full");
    EXPECT_EQ(adit.finish(), 0) << adit.output();
    EXPECT_THAT(adit.output(), testing::EndsWith("All checks passed.\n"));
}

TEST(SelftestCommand, ReportsInOneBlockThatNamesNoMachine) {
    Program adit("selftest --report --cpu -t 1 -a cn-pico");
    EXPECT_EQ(adit.finish(), 0) << adit.errors();
    EXPECT_THAT(adit.output(), testing::MatchesRegex("```\nadit [0-9][^\n]*\n[^\n]*Linux[^\n]*\n\n"
                                                     "Known answers on the CPU\n  checks +1 of 1 passed\n"
                                                     "CPU: [^\n]*\n(  driver[^\n]*\n)?  checks +1 of 1 passed\n"
                                                     "  cn-pico +[1-9][0-9.]* k?H/s\n```\n"));
}

TEST(SelftestCommand, SlowPassesForEveryAlgorithm) {
    Program adit("selftest --cpu");
    EXPECT_EQ(adit.finish(), 0) << adit.output();
    for (const Algorithm& algorithm : algorithms())
        EXPECT_THAT(adit.output(), HasSubstr(fmt::format("  {:15}ok", algorithm.name)));
}

TEST(ListCommands, NameEveryAlgorithmAndTheCpu) {
    Program names("algorithms");
    EXPECT_EQ(names.finish(), 0);
    for (const Algorithm& algorithm : algorithms())
        EXPECT_THAT(names.output(), HasSubstr(fmt::format("\n{} ", algorithm.name)));

    Program devices("devices --json --cpu");
    EXPECT_EQ(devices.finish(), 0);
    const boost::json::value list = boost::json::parse(devices.output());
    EXPECT_EQ(list.at("devices").as_array().back().at("backend").as_string(), "cpu");
}

TEST(AnyCommand, AWrongLineOrFileGivesOneMessageAndStatusTwo) {
    for (const char* line : {"bench -a nonsense", "bench -d 99", "bench --cpu --height 999999999", "hash /no/such/file",
                             "hash /", "--frobnicate", "pool --log-file /no/such/folder/log", "bench -a \x1b[2J"}) {
        Program adit(line);
        EXPECT_EQ(adit.finish(), 2) << line;
        EXPECT_EQ(adit.output(), "");
        EXPECT_THAT(adit.errors(), testing::MatchesRegex("adit: [ -~]+\n"));
    }
}

}  // namespace
}  // namespace adit::cli
