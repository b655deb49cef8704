#include "jsonl/verify_line.hpp"

#include "core/error.hpp"
#include "judge/share_text.hpp"

namespace adit::jsonl {
namespace {

constexpr std::array<std::string_view, 7> verdict_keys{
    "valid", "reason", "difficulty_reached", "true_hash", "true_mix", "is_block", "error"};

judge::Submission submission_of(const JsonMembers& members, const UsualTerms& usual) {
    Attempt attempt = attempt_of(members, usual.algorithm);
    const Algorithm& algorithm = *attempt.work.algorithm;
    const Answer answer{algorithm.has_mix() ? members.hash("mix") : std::nullopt, members.hash("hash")};

    const auto text = [&](std::string_view key) {
        return members.has(key) ? std::optional(members.text(key)) : std::nullopt;
    };
    const auto number = [&](std::string_view key) {
        return members.has(key) ? std::optional(members.number(key)) : std::nullopt;
    };
    std::optional<std::string> difficulty = number("difficulty");
    if (!difficulty && !members.has("target")) {
        if (members.has("unit")) throw InputError("difficulty is missing beside its unit");
        if (!usual.difficulty)
            throw InputError("difficulty is missing; --difficulty gives one to lines that have none");
        difficulty = std::to_string(*usual.difficulty);
    }
    judge::Submission share =
        judge::submission_under({difficulty, text("unit"), text("target"), number("block_difficulty"),
                                 text("block_target"), text("block_bits")},
                                std::move(attempt), answer);
    // A misspelled claim must not pass unseen. Whoever asks for blocks takes the digest from the answer instead.
    if (!answer.mix && !answer.hash && algorithm.facts().shares_claim_digest && !share.block_target)
        throw InputError("{} is missing, so nothing is claimed; only a line with a block's target needs no claim",
                         algorithm.has_mix() ? "mix or hash" : "hash");
    return share;
}

}  // namespace

std::optional<judge::Submission> VerifyLine::read(const Line& line, const UsualTerms& usual) {
    std::optional<judge::Submission> share;
    take(line, verdict_keys, [&](const JsonMembers& members) { share = submission_of(members, usual); });
    has_mix_ = share && share->attempt.work.algorithm->has_mix();
    asks_for_block_ = share && share->block_target;
    return share;
}

void VerifyLine::answer(const judge::Ruling& ruling) {
    try {
        if (ruling.failure) std::rethrow_exception(ruling.failure);
    } catch (const Error& error) {
        refuse(error.what());
        return;
    }
    is_valid_ = ruling.fault == Fault::none;
    if (ruling.digest) {
        add_json("difficulty_reached", fmt::format("{}", ruling.difficulty));
        if (has_mix_) add_text("true_mix", to_hex(ruling.digest->mix));
        add_text("true_hash", to_hex(ruling.digest->hash));
    }
    if (asks_for_block_) add_json("is_block", ruling.is_block ? "true" : "false");
    add_json("valid", is_valid_ ? "true" : "false");
    if (!is_valid_) add_text("reason", reason_for(ruling.fault));
}

}  // namespace adit::jsonl
