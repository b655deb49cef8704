#include <fstream>
#include <iterator>

#include <boost/json/parse.hpp>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "core/text.hpp"
#include "core/values.hpp"
#include "os/system_files.hpp"
#include "support/eventually.hpp"
#include "support/program.hpp"
#include "support/vectors.hpp"

namespace adit::cli {
namespace {

using testing::HasSubstr;

/// An Ethash share of epoch 0 that reaches a difficulty of 311.
constexpr std::string_view share_header = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";
constexpr std::string_view share_mix = "555978eb7e2a8921c8bb0f2f0423140a07fd84c478aa8a82640db4a8e6dc13d8";
constexpr std::string_view share_hash = "00d26518c5599f7669d2c4b2b186d85d3bc6d58d1cd20520a05bf54eceaca3e9";

std::string share_line(std::string_view terms, std::string_view mix = share_mix, std::string_view hash = share_hash) {
    return fmt::format(R"({{"algo":"ethash","height":1,"header":"{}","nonce":"100000000","mix":"{}","hash":"{}",{}}})",
                       share_header, mix, hash, terms);
}

/// "valid", a reason or an error, for each line that came back.
std::vector<std::string> verdicts_in(const std::string& output) {
    std::vector<std::string> verdicts;
    for (const std::string_view line : split(trimmed(output), '\n')) {
        const boost::json::object object = boost::json::parse(line).as_object();
        EXPECT_NE(object.contains("error"), object.contains("valid")) << line;
        if (object.contains("error"))
            verdicts.push_back("error: " + std::string(object.at("error").as_string()));
        else
            verdicts.emplace_back(object.at("valid").as_bool() ? "valid" : object.at("reason").as_string().c_str());
    }
    return verdicts;
}

TEST(VerifyCommand, GivesEachLineItsVerdictHoweverItIsSpelled) {
    std::string upper_mix(share_mix);
    std::ranges::transform(upper_mix, upper_mix.begin(), [](char c) { return static_cast<char>(std::toupper(c)); });
    const std::string above = "the hash is above the target";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"\xef\xbb\xbf" + share_line(R"("difficulty":311)"), "valid"},
        {share_line(R"("difficulty":312)"), above},
        {share_line(R"("difficulty":"311")", "0x" + upper_mix, fmt::format("0X{}", share_hash)), "valid"},
        {share_line(R"("difficulty":"312")"), above},
        {share_line(R"( "Difficulty" : "0x137" )"), "valid"},
        {share_line(R"("difficulty":3.11e+2)"), "valid"},
        {share_line(R"("difficulty":312.0,"valid":true,"VALID":true,"error":"old")"), above},
        {share_line(R"("difficulty":100000000000000000000000001)"), above},
        {share_line(R"("worker":{"a\"}":[1,{"difficulty":9999}]},"difficulty":1)"), "valid"},
        {share_line(fmt::format(R"("difficulty":1,"target":"{}")", share_hash)), "error: a share needs either"},
        {share_line(fmt::format(R"("target":"{}")", share_hash)), "valid"},
        {share_line(fmt::format(R"("target":"{}8")", share_hash.substr(0, 63))), above},
        {share_line(R"("difficulty":311)", share_hash), "the mix hash is wrong"},
        {share_line(R"("difficulty":311)", share_mix, share_mix), "the hash is wrong"},
        {share_line(R"("difficulty":1.5)"), "error: the difficulty must be a positive whole number"},
        {share_line(R"("difficulty":"5.000")"), "error: the difficulty must be a positive whole number"},
        {share_line(R"("difficulty":0)"), "error: the difficulty is zero"},
        {share_line(R"("difficulty":1e90)"), "error: the difficulty is too large"},
        {share_line(R"("difficulty":312,"difficulty":1)"), "error: difficulty is given twice"},
        {share_line(R"("dificulty":312,"valid":true)"), "error: difficulty is missing"},
        {share_line(R"("difficulty":1)", "abcd"), "error: mix must have 64 hex digits"},
        {R"({"algo":"cn/0","input":"00","difficulty":1})", "error: hash is missing"},
        {"{", "error: expected a JSON object"},
    };
    std::string text;
    for (const auto& [line, verdict] : cases) text += line + "\r\n\r\n";
    const test::ScratchFile file(text);
    test::Program adit("verify " + file.path());
    EXPECT_EQ(adit.finish(), 1);
    const std::vector verdicts = verdicts_in(adit.output());
    ASSERT_EQ(verdicts.size(), cases.size());
    for (size_t i = 0; i < cases.size(); ++i)
        EXPECT_THAT(verdicts[i], testing::StartsWith(cases[i].second)) << cases[i].first;
    EXPECT_THAT(adit.output(), HasSubstr(R"("difficulty":100000000000000000000000001,"difficulty_reached":311.)"));
    EXPECT_THAT(adit.errors(), HasSubstr("6 valid, 7 invalid, 10 errors"));
}

TEST(VerifyCommand, NeedsNoClaimWhereMinersSendOnlyANonce) {
    const auto line = [](std::string_view terms) {
        return fmt::format(R"({{"algo":"autolykos2","height":0,"header":"{:064}","nonce":"0",{}}})", 0, terms) + "\n";
    };
    const std::string hash = "ea0a69583c190e769498334c728f2e31e9837cb387def8c29824fdd51d527fe3";
    test::Program adit("verify");
    adit.type(line(R"("difficulty":1)") + line(R"("difficulty":2)") + line(fmt::format(R"("target":"{}")", hash)) +
              line(fmt::format(R"("target":"{}4")", hash.substr(0, 63))) +
              line(fmt::format(R"("difficulty":1,"hash":"{}")", share_hash)));
    EXPECT_EQ(adit.finish(), 1);
    const std::string above = "the hash is above the target";
    EXPECT_THAT(verdicts_in(adit.output()), testing::ElementsAre("valid", above, above, "valid", "the hash is wrong"));
}

TEST(VerifyCommand, TakesAPoolsValuesAndGivesTheTrueHashAndTheBlocks) {
    test::Program adit("verify");
    adit.type(share_line(R"("difficulty":5e-8,"unit":"stratum","block_difficulty":312,"true_hash":"old")") + "\n");
    adit.type(share_line(R"("difficulty":1,"block_bits":"2000ffff")", share_hash) + "\n");
    adit.type(fmt::format(R"({{"algo":"ethash","height":1,"header":"{}","nonce":"100000000",{}}})", share_header,
                          R"("difficulty":"0.5","unit":"kawpow","block_difficulty":311)"));
    EXPECT_EQ(adit.finish(), 1);
    const std::string output = adit.output();
    EXPECT_THAT(verdicts_in(output), testing::ElementsAre("valid", "the mix hash is wrong", "valid"));
    std::vector<bool> blocks;
    for (const std::string_view line : split(trimmed(output), '\n')) {
        EXPECT_THAT(std::string(line),
                    HasSubstr(fmt::format(R"("true_mix":"{}","true_hash":"{}")", share_mix, share_hash)));
        blocks.push_back(boost::json::parse(line).at("is_block").as_bool());
    }
    EXPECT_THAT(blocks, testing::ElementsAre(false, true, true));
    EXPECT_THAT(output, testing::Not(HasSubstr("old")));
}

TEST(VerifyCommand, BuildsTheNextEpochWhileItWaitsForLines) {
    test::Program adit("verify --difficulty 1 -t 1");
    const auto memory = [&] {
        return os::number_in(fmt::format("/proc/{}/status", adit.id()), "VmRSS:").value() * 1_KiB;
    };
    const std::string line = share_line(R"("id":1)") + "\n";
    adit.type(line);
    ASSERT_TRUE(adit.shows(R"("valid":true)"));
    const u64 with_one_cache = memory();
    adit.type(std::string(line).replace(line.find("\"height\":1"), 10, "\"height\":29999"));
    EXPECT_TRUE(test::eventually([&] { return memory() > with_one_cache + 15_MiB; }));
    EXPECT_EQ(adit.finish(), 0);
}

/// Known answers, one of each family and of two epochs.
std::vector<std::string> known_lines() {
    std::map<std::string, std::string> lines;
    for (const test::Vector& vector : test::read_vectors("ethash.jsonl"))
        if (vector.number("height") < (vector.text("algo") == "ethash" ? 60'000 : 7'500))
            lines[fmt::format("{} {}", vector.text("algo"), vector.number("height") / 30'000)] = vector.line;
    for (const test::Vector& vector : test::read_vectors("cryptonight.jsonl")) lines[vector.text("algo")] = vector.line;
    return {lines.at("ethash 0") + "\n", lines.at("ethash 1") + "\n", lines.at("kawpow 0") + "\n",
            lines.at("cn/upx2") + "\n"};
}

TEST(VerifyCommand, AnswersEachLineOfAPipeAtOnceAndExitsWithZeroIfAllAreValid) {
    test::Program adit("verify --difficulty 1");
    for (const std::string& line : known_lines()) {
        adit.type(line);
        EXPECT_TRUE(adit.shows(line.substr(0, line.size() - 2)));
    }
    EXPECT_EQ(adit.finish(), 0) << adit.output();
    EXPECT_THAT(verdicts_in(adit.output()), testing::AllOf(testing::SizeIs(4), testing::Each("valid")));
}

TEST(VerifyCommand, NoHonestShareWaitsForTheHugeCacheOfOneThatIsJunkOrComesLater) {
    const auto at_last_epoch = [](std::string line) {
        return line.replace(line.find("\"height\":1"), 10, "\"height\":122850000") + "\n";
    };
    const std::string honest = share_line(R"("difficulty":311)") + "\n";
    test::Program adit("verify -t 1");
    adit.type(at_last_epoch(share_line(R"("difficulty":1000000)")) + honest);
    ASSERT_TRUE(adit.shows(R"("valid":true)"));
    EXPECT_LT(os::number_in(fmt::format("/proc/{}/status", adit.id()), "VmHWM:").value() * 1_KiB, 200_MiB);
    adit.type(share_line(R"("id":3,"difficulty":311)") + "\n" + at_last_epoch(share_line(R"("id":4,"difficulty":1)")));
    ASSERT_TRUE(adit.shows(R"("id":3)"));
    EXPECT_THAT(adit.output(), testing::Not(HasSubstr(R"("id":4)")));
}

TEST(VerifyCommandSlow, RunsOnOpencl) {
    test::Program adit("verify --difficulty 1 --opencl");
    adit.type(known_lines().back() + known_lines().back());
    EXPECT_EQ(adit.finish(), 0) << adit.output();
    EXPECT_THAT(adit.errors(), HasSubstr("The card hashed 2 shares"));
}

struct Usage {
    double seconds = 0;
    u64 peak_bytes = 0;
};

/// Of the process's own program; what wait4() gives would include the memory of this one.
Usage usage_of(pid_t process) {
    const std::filesystem::path folder = fmt::format("/proc/{}", process);
    std::ifstream stat(folder / "stat");
    const std::vector<std::string> fields(std::istream_iterator<std::string>(stat), {});
    return {(std::stod(fields.at(13)) + std::stod(fields.at(14))) / static_cast<double>(sysconf(_SC_CLK_TCK)),
            os::number_in(folder / "status", "VmHWM:").value() * 1_KiB};
}

TEST(VerifyCommandSlow, AHundredThousandLinesOfAlternatingEpochsTakeTimeInProportionAndFlatMemory) {
    const std::vector<std::string> known = known_lines();
    test::Program adit("verify --difficulty 1 -t 2");
    u64 sent = 0;
    const auto usage_after = [&](u64 lines) {
        for (; sent < lines; ++sent) adit.type(fmt::format(R"({{"id":{},{})", sent, known[sent % 2].substr(1)));
        EXPECT_TRUE(adit.shows(fmt::format(R"("id":{},)", lines - 1)));
        return usage_of(adit.id());
    };
    const Usage fifth = usage_after(20'000);
    const Usage all = usage_after(100'000);
    EXPECT_LT(all.seconds, 8 * fifth.seconds);
    EXPECT_LT(all.peak_bytes, fifth.peak_bytes + 8_MiB);
    EXPECT_EQ(adit.finish(), 0);
    EXPECT_THAT(adit.errors(), testing::AllOf(HasSubstr("So far"), HasSubstr("100000 valid")));
    const std::string output = adit.output();
    u64 id = 0;
    for (const std::string_view line : split(trimmed(output), '\n'))
        ASSERT_TRUE(line.starts_with(fmt::format(R"({{"id":{},)", id++)));
}

}  // namespace
}  // namespace adit::cli
