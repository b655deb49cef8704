#include <fstream>

#include <fmt/core.h>

#include "core/error.hpp"
#include "pool/conversation.hpp"
#include "pool/nodes/cryptonote_block.hpp"
#include "support/vectors.hpp"

namespace adit::pool {
namespace {

/// `start` is the two versions and the time. `members` override those before them.
std::string template_result(int previous_block, std::string_view members = R"("difficulty":100)",
                            std::string_view start = "01108080808006") {
    const std::string header = fmt::format("{}{}00000000", start, says::header(previous_block));
    return fmt::format(R"("result":{{"blockhashing_blob":"{0}{1}01","blocktemplate_blob":"{0}abcd","height":5,{2}}})",
                       header, says::zeros(), members);
}

TEST(Daemon, EveryVectorOfItsDifficultyReachesItsJob) {
    size_t checked = 0;
    for (const test::Vector& vector : test::read_vectors("targets.jsonl")) {
        if (vector.text("kind") != "cryptonote-daemon") continue;
        Conversation talk(Protocol::daemon);
        talk.answer(template_result(
            1, fmt::format(R"("difficulty":7,"wide_difficulty":"{}")", vector.text("wide_difficulty"))));
        EXPECT_EQ(to_hex(talk.job().target.boundary()), vector.text("boundary"));
        ++checked;
    }
    EXPECT_GE(checked, 10U);
}

TEST(Daemon, FindsTheNonceBehindTheVarints) {
    Conversation talk(Protocol::daemon);
    talk.answer(template_result(1, R"("difficulty":100)", "010005"));
    EXPECT_EQ(talk.job().work.nonce_offset, 35U);
    EXPECT_EQ(talk.submit(0x0403'0201).at("params").at(0).as_string(), "010005" + says::header(1) + "01020304abcd");
}

TEST(Daemon, FetchesATemplateForANewBlockAndEveryFifteenSeconds) {
    Conversation talk(Protocol::daemon);
    const json::value first_extra_nonce = talk.last_request().at("params").at("extra_nonce");
    talk.answer(template_result(1));
    const auto poll = [&](std::string_view member, int top) {
        talk.take(talk.dialect->heartbeat());
        std::string path = talk.sent.back().path;
        talk.hear(fmt::format(R"({{"height":5,"{}":"{}"}})", member, says::header(top)));
        return path;
    };
    for (int second = 1; second < 15; ++second) EXPECT_EQ(poll("hash", 1), "/getheight");
    EXPECT_EQ(poll("hash", 1), "/json_rpc");
    EXPECT_NE(talk.last_request().at("params").at("extra_nonce"), first_extra_nonce);
    talk.answer(template_result(1));
    EXPECT_FALSE(talk.job().clean);

    EXPECT_EQ(poll("other", 2), "/getheight");
    EXPECT_EQ(poll("top_block_hash", 2), "/getinfo");
    talk.answer(template_result(2));
    EXPECT_TRUE(talk.job().clean);
}

TEST(Daemon, AsksAgainAfterAnAnswerThatCannotBeRead) {
    Conversation talk(Protocol::daemon);
    talk.hear("<html>");
    for (int second = 1; second <= 15; ++second) talk.take(talk.dialect->heartbeat());
    EXPECT_EQ(talk.sent.size(), 2U);
    EXPECT_EQ(talk.last_request().at("method"), "getblocktemplate");
}

TEST(Daemon, TellsARefusalFromBeingBusyAndOurBlockFromAnother) {
    Conversation talk(Protocol::daemon);
    talk.answer(template_result(1));
    const auto word_after = [&](std::string_view answer) {
        talk.submit(7);
        talk.answer(answer);
        return talk.answers.back();
    };
    EXPECT_TRUE(word_after(R"("result":{"status":"BUSY"})").is_lost);
    EXPECT_EQ(word_after(R"("error":{"code":-7,"message":"Block not accepted"})").reason, "Block not accepted");
    const auto finding_after = [&](std::string_view answer) {
        talk.take(talk.dialect->inquire({.job = talk.tickets.back().job, .nonce = 7}));
        talk.answer(answer);
        const event::Answer& finding = talk.answers.back();
        return std::tuple(finding.is_block, finding.stale, finding.is_lost);
    };
    EXPECT_EQ(finding_after(R"("result":{"block_header":{"nonce":7}})"), std::tuple(true, false, false));
    EXPECT_EQ(finding_after(R"("result":{"block_header":{"nonce":8}})"), std::tuple(false, true, false));
    EXPECT_EQ(finding_after(R"("error":{"code":-2,"message":"Too big height"})"), std::tuple(false, false, true));
    EXPECT_EQ(finding_after(R"("error":{"message":"Method not found"})"), std::tuple(false, false, false));
}

TEST(Daemon, MakesTheHashingBlobThatMonerodMadeOfTheSameBlock) {
    std::ifstream transcript(ADIT_TRANSCRIPTS "/daemon.txt");
    std::string line;
    while (std::getline(transcript, line) && !line.starts_with('<')) continue;
    const json::value reply = net::parse_message(line.substr(2));
    const Field result = Field(reply)["result"];
    const Bytes block = parse_hex(result["blocktemplate_blob"].text(), "");
    EXPECT_EQ(to_hex(hashing_blob_of(block)), result["blockhashing_blob"].text());
    for (size_t size = 0; size < block.size(); ++size)
        EXPECT_THROW(hashing_blob_of(ByteView(block).first(size)), InputError) << size;
}

TEST(Daemon, WaitsWhileItIsBusyButNotForAWrongAddress) {
    Conversation talk(Protocol::daemon, test_pool("monero"));
    for (const std::string& answer :
         {std::string(R"("error":{"code":-9,"message":"Core is busy"})"),
          template_result(1, R"("difficulty":100)", "10108080808006"),
          template_result(1, R"("difficulty":100,"blocktemplate_blob":"0110")"),
          std::string(R"("error":{"code":-4,"message":"Failed to parse wallet address"})")}) {
        talk.answer(answer);
        talk.take(talk.dialect->heartbeat());
    }
    EXPECT_THAT(talk.refusals, ElementsAre(HasSubstr("RandomX"), HasSubstr("different headers")));
    EXPECT_THAT(talk.hangups, ElementsAre(HasSubstr("wallet address")));
}

}  // namespace
}  // namespace adit::pool
