#include "jsonl/verify_line.hpp"

#include <charconv>

#include "core/error.hpp"

namespace adit::jsonl {
namespace {

constexpr std::array<std::string_view, 4> verdict_keys{"valid", "reason", "difficulty_reached", "error"};

Answer answer_of(const JsonMembers& members, const Algorithm& algorithm) {
    const Answer answer{algorithm.has_mix() ? members.hash("mix") : std::nullopt, members.hash("hash")};
    if (!answer.mix && !answer.hash && algorithm.facts().shares_claim_digest)
        throw InputError("{} is missing, so nothing is claimed", algorithm.has_mix() ? "mix or hash" : "hash");
    return answer;
}

Target target_of(const JsonMembers& members, const Algorithm& algorithm, std::optional<u64> usual_difficulty) {
    if (members.has("difficulty")) {
        if (members.has("target")) throw InputError("a share needs either a difficulty or a target, not both");
        const std::string digits = members.number("difficulty");
        u64 small = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), small);
        return error == std::errc() && end == digits.data() + digits.size() ? algorithm.target_for(small)
                                                                            : algorithm.target_for(digits);
    }
    if (const std::optional<Hash256> boundary = members.hash("target")) return Target(*boundary);
    if (usual_difficulty) return algorithm.target_for(*usual_difficulty);
    throw InputError("difficulty is missing; --difficulty gives one to lines that have none");
}

}  // namespace

std::optional<judge::Submission> VerifyLine::read(const Line& line, const UsualTerms& usual) {
    std::optional<judge::Submission> share;
    take(line, verdict_keys, [&](const JsonMembers& members) {
        Attempt attempt = attempt_of(members, usual.algorithm);
        const Algorithm& algorithm = *attempt.work.algorithm;
        const Answer answer = answer_of(members, algorithm);
        const Target target = target_of(members, algorithm, usual.difficulty);
        share = {std::move(attempt), answer, target};
    });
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
    if (ruling.digest) add_json("difficulty_reached", fmt::format("{}", ruling.difficulty));
    add_json("valid", is_valid_ ? "true" : "false");
    if (!is_valid_) add_text("reason", reason_for(ruling.fault));
}

}  // namespace adit::jsonl
