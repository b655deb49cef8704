#pragma once

#include <functional>

#include "algo/work.hpp"
#include "jsonl/input.hpp"
#include "jsonl/json_members.hpp"

// What `hash` and `verify` share: lines of JSON that name work, and come back with more members.
namespace adit::jsonl {

/// Waits for one line that is not blank, and adds those that are at hand. Empty at the end of the input.
std::vector<Line> read_block(LineInput& input, size_t most_lines);

/// Throws InputError. `usual` is the algorithm of lines that name none, or null.
Attempt attempt_of(const JsonMembers& members, const Algorithm* usual);

/// A line on its way back.
class JsonLine {
public:
    /// Gives the members to `read`, and keeps all but `old_answers`. If the line is bad, or `read` throws an
    /// InputError, the line is refused with that.
    void take(const Line& line, std::span<const std::string_view> old_answers,
              const std::function<void(const JsonMembers&)>& read);

    void add_text(std::string_view key, std::string_view text);
    void add_json(std::string_view key, std::string_view json);
    void refuse(std::string_view error);

    bool is_error() const { return is_error_; }

    /// A JSON object, without the line's end.
    const std::string& text() const { return text_; }

private:
    std::string text_;
    bool is_error_ = false;
};

}  // namespace adit::jsonl
