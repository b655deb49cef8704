#include "jsonl/json_line.hpp"

#include <boost/json/serialize.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "judge/share_text.hpp"

namespace adit::jsonl {
namespace {

constexpr size_t max_block_bytes = 16_MiB;

/// How long a block waits for lines that are on their way. A person who types does not notice it.
constexpr std::chrono::milliseconds gathering_time(30);

}  // namespace

std::vector<Line> read_block(LineInput& input, size_t most_lines) {
    std::vector<Line> block;
    std::optional<std::chrono::steady_clock::time_point> deadline;
    for (size_t bytes = 0; block.size() < most_lines && bytes < max_block_bytes;) {
        std::optional<Line> line = input.next(deadline);
        if (!line) break;
        if (!line->too_long && trimmed(without_byte_order_mark(line->text)).empty()) continue;
        bytes += line->text.size();
        block.push_back(std::move(*line));
        if (!deadline) deadline = std::chrono::steady_clock::now() + gathering_time;
    }
    return block;
}

Attempt attempt_of(const JsonMembers& members, const Algorithm* usual) {
    const Algorithm& algorithm =
        usual != nullptr && !members.has("algo") ? *usual : find_algorithm(members.text("algo"));
    const Facts& facts = algorithm.facts();
    const auto height =
        members.has("height") ? std::optional(judge::parse_height(members.number("height"))) : std::nullopt;
    if (!facts.nonce_comes_apart) {
        const auto nonce = members.has("nonce") ? std::optional(members.text("nonce")) : std::nullopt;
        return judge::parse_attempt(algorithm, members.text("input"), nonce, height);
    }
    const std::string header = members.text("header");
    Work work = facts.input == Input::header_hash
                    ? Work::from_header(algorithm, parse_hash(header, "header"), height,
                                        facts.has_seed_hash ? members.hash("seed") : std::nullopt)
                    : Work::from_input(algorithm, parse_hex(header, "header"), height);
    return {std::move(work), parse_hex_number(members.text("nonce"), "nonce")};
}

void JsonLine::take(const Line& line, std::span<const std::string_view> old_answers,
                    const std::function<void(const JsonMembers&)>& read) {
    try {
        if (line.too_long) throw InputError("the line is longer than {}", format_size(LineInput::max_line_bytes));
        const JsonMembers members(without_byte_order_mark(line.text));
        text_ = members.without(old_answers);
        read(members);
    } catch (const InputError& error) {
        if (text_.empty()) text_ = fmt::format(R"({{"line":{}}})", line.number);
        refuse(error.what());
    }
}

void JsonLine::add_text(std::string_view key, std::string_view text) {
    add_json(key, boost::json::serialize(text));
}

void JsonLine::add_json(std::string_view key, std::string_view json) {
    text_.pop_back();
    text_.append(text_ == "{" ? "\"" : ",\"").append(key).append("\":").append(json).append("}");
}

void JsonLine::refuse(std::string_view error) {
    add_text("error", printable(error, 1000));
    is_error_ = true;
}

}  // namespace adit::jsonl
