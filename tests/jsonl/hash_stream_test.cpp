#include "jsonl/hash_stream.hpp"

#include <gmock/gmock.h>

#include "core/values.hpp"
#include "engine/fakes.hpp"
#include "support/program.hpp"
#include "support/vectors.hpp"

namespace adit::jsonl {
namespace {

class HashStream : public testing::Test {
protected:
    /// The lines that come back from a fake card.
    std::vector<std::string> answers_to(const std::string& text, const Algorithm* usual = nullptr) {
        const test::ScratchFile file(text);
        LineInput input(file.path(), {});
        test::FakeProcessor processor(rigging);
        Reporter reporter;
        std::string output;
        errors = hash_stream(input, usual, processor, reporter, [&](std::string_view more) { output += more; }, {});
        const auto lines = split(output, '\n');
        return {lines.begin(), lines.end() - 1};
    }

    static std::string request(std::string_view algorithm, std::string_view height, u64 nonce) {
        return fmt::format(R"({{"algo":"{}","height":{},"header":"{:064}","nonce":"{:x}"}})", algorithm, height, 0,
                           nonce);
    }

    static std::string hash_member(std::string_view algorithm, u64 height, u64 nonce) {
        const Work work = Work::from_header(find_algorithm(algorithm), {}, height);
        return fmt::format(R"("hash":"{}"}})", to_hex(test::toy_hash(work, nonce).hash));
    }

    test::Rigging rigging;
    u64 errors = 0;
};

TEST_F(HashStream, GivesACardWholeRunsAndAnswersInOrder) {
    const std::array<std::pair<std::string_view, u64>, 4> kinds{
        {{"ethash", 0}, {"kawpow", 2}, {"kawpow", 3}, {"ethash", 30'000}}};
    std::string text;
    for (u64 i = 0; i < 1000; ++i) text += request(kinds[i % 4].first, std::to_string(kinds[i % 4].second), i) + "\n";
    const auto answers = answers_to(text);
    ASSERT_EQ(answers.size(), 1000U);
    for (u64 i = 0; i < 1000; ++i)
        ASSERT_THAT(answers[i], testing::EndsWith(hash_member(kinds[i % 4].first, kinds[i % 4].second, i)));
    EXPECT_EQ(rigging.tests, 4);
    EXPECT_EQ(rigging.most_searchers, 1);
}

TEST_F(HashStream, ReadsTheInputAndNonceOfEveryShapeOfLine) {
    for (const test::Vector& vector : test::read_vectors("relatives.jsonl")) {
        std::optional<Attempt> given;
        rigging.hash = [&](const Work& work, u64 nonce) {
            given = {work, nonce};
            return Digest();
        };
        const std::string answer = answers_to(vector.line).at(0);
        ASSERT_TRUE(given) << answer;
        EXPECT_TRUE(given->work == vector.attempt().work && given->nonce == vector.attempt().nonce) << answer;
        EXPECT_THAT(answer, testing::Not(testing::HasSubstr(R"("mix")")));
    }
}

TEST_F(HashStream, TakesLinesAsPeopleSaveThem) {
    const auto answers = answers_to("\xef\xbb\xbf" + request("ethash", "30000", 9) + "\r\n\r\n  " +
                                    request("ETHASH", R"("0x7530")", 9) + "\t\n" + request("ethash", "3e4", 9));
    EXPECT_THAT(answers,
                testing::AllOf(testing::SizeIs(3), testing::Each(testing::EndsWith(hash_member("ethash", 30'000, 9)))));
}

TEST_F(HashStream, KeepsOtherMembersAsWrittenAndReplacesOldAnswers) {
    const std::string line = R"({"id": 123456789012345678901234567890, "input": "00")";
    const auto answers =
        answers_to(line + "}\n" + R"({"input":"00","hash":"old","error":"old"})", &find_algorithm("cn/0"));
    EXPECT_THAT(answers.at(0), testing::StartsWith(line + R"(,"hash":")"));
    EXPECT_THAT(answers.at(1), testing::MatchesRegex(R"(\{"input":"00","hash":"[0-9a-f]{64}"\})"));
}

TEST_F(HashStream, ABadLineComesBackWithItsErrorAndTheRestGoOn) {
    rigging.largest_epoch = 1;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"not \x1b json", R"({"line":1,"error":"expected a JSON object)"},
        {"[1]", "expected a JSON object"},
        {"{ }", R"({"error":"algo is missing"})"},
        {std::string(3 * LineInput::max_line_bytes, 'x'), R"({"line":4,"error":"the line is longer than 1 MiB"})"},
        {"{}\r{}", "ended by LF or CRLF"},
        {R"({"algo":"cn/1","input":"00"})", "at least 43 bytes"},
        {R"({"algo":"cn/r","input":"00"})", "height is missing"},
        {R"({"algo":"cn/0","input":"00","nonce":"01"})", "must have 8 hex digits"},
        {R"({"algo":"cn/0","input":1234})", "input must be text"},
        {R"({"algo":"karlsenhashv2","input":"00"})", "a header of 80 bytes, not 1"},
        {R"({"algo":"karlsenhashv2","input":"00","nonce":"01"})", "must have 16 hex digits"},
        {request("fishhash", "0", 0), "a header of 180 bytes, not 32"},
        {request("octopus", "null", 0), "height is missing"},
        {request("autolykos2", "4294967296", 0), "past the limit"},
        {request("ethash", "-1", 0), "height: expected a whole number"},
        {request("ethash", "1.5", 0), "height: expected a whole number"},
        {request("ethash", "60000", 0), "epoch 2 is too large"},
    };
    std::string text;
    for (const auto& [line, error] : cases) text += line + "\n";
    const auto answers = answers_to(text + request("ethash", "0", 1));
    ASSERT_EQ(answers.size(), cases.size() + 1);
    for (size_t i = 0; i < cases.size(); ++i) {
        EXPECT_THAT(answers[i], testing::HasSubstr(cases[i].second));
        EXPECT_THAT(answers[i], testing::Not(testing::HasSubstr(R"("hash")")));
    }
    EXPECT_THAT(answers.back(), testing::EndsWith(hash_member("ethash", 0, 1)));
    EXPECT_EQ(errors, cases.size());
}

}  // namespace
}  // namespace adit::jsonl
