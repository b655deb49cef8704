#pragma once

#include "cli/json_line.hpp"
#include "lib/judge.hpp"

namespace adit::cli {

/// What the command line gives to lines that lack it.
struct UsualTerms {
    const Algorithm* algorithm = nullptr;
    std::optional<u64> difficulty;
};

/// A line of JSON that claims a share, and comes back with the verdict among its members.
class VerifyLine : public JsonLine {
public:
    /// Nothing for a bad line, which is then answered already.
    std::optional<lib::Submission> read(const LineReader::Line& line, const UsualTerms& usual);

    void answer(const lib::Ruling& ruling);

    bool is_valid() const { return is_valid_; }

private:
    bool is_valid_ = false;
};

}  // namespace adit::cli
