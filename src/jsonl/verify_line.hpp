#pragma once

#include "jsonl/json_line.hpp"
#include "judge/judge.hpp"

namespace adit::jsonl {

/// What the command line gives to lines that lack it.
struct UsualTerms {
    const Algorithm* algorithm = nullptr;
    std::optional<u64> difficulty;
};

/// A line of JSON that claims a share, and comes back with the verdict among its members.
class VerifyLine : public JsonLine {
public:
    /// Nothing for a bad line, which is then answered already.
    std::optional<judge::Submission> read(const Line& line, const UsualTerms& usual);

    void answer(const judge::Ruling& ruling);

    bool is_valid() const { return is_valid_; }

private:
    bool has_mix_ = false;
    bool asks_for_block_ = false;
    bool is_valid_ = false;
};

}  // namespace adit::jsonl
