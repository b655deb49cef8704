#pragma once

#include "algo/digest.hpp"
#include "algo/work.hpp"
#include "cli/line_reader.hpp"

namespace adit::cli {

/// A line of JSON that asks for a hash, and comes back with the answer among its members.
class HashLine {
public:
    /// A bad line is no exception: it has no attempt, and is answered already. `usual` is for lines with no `algo`.
    HashLine(const LineReader::Line& line, const Algorithm* usual);

    const Attempt& attempt() const { return *attempt_; }
    bool is_answered() const { return !attempt_; }
    bool is_error() const { return is_error_; }

    void answer(const Digest& digest);
    void refuse(std::string_view error);

    /// Once answered, the line to give back, without its end.
    const std::string& text() const { return text_; }

private:
    void read(std::string_view text, const Algorithm* usual);
    void add_member(std::string_view key, std::string_view value);

    std::string text_;  ///< A JSON object. It stays as written, since a parser would round its large numbers.
    std::optional<Attempt> attempt_;
    bool is_error_ = false;
};

}  // namespace adit::cli
