#include "config/json_text.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/stream_parser.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace adit::config {
namespace {

namespace json = boost::json;

json::parse_options lenient_syntax() {
    json::parse_options options;
    options.allow_comments = true;
    options.allow_trailing_commas = true;
    // Comments are written in any code page.
    options.allow_invalid_utf8 = true;
    return options;
}

/// A parser's handler that shows a function each key, and each value that has none. It stops the parser, with an error,
/// when that gives true.
class PathFinder {
public:
    static constexpr size_t max_object_size = -1;
    static constexpr size_t max_array_size = -1;
    static constexpr size_t max_key_size = -1;
    static constexpr size_t max_string_size = -1;

    using IsWanted = std::function<bool(const JsonPath& path, bool is_repeated_key)>;

    explicit PathFinder(IsWanted is_wanted) : is_wanted_(std::move(is_wanted)) {}

    bool is_at_key() const { return is_at_key_; }

    using Code = json::error_code;
    using Chars = json::string_view;

    bool on_object_begin(Code& code) { return enter(std::nullopt, code); }
    bool on_array_begin(Code& code) { return enter(0, code); }
    bool on_object_end(size_t, Code&) { return leave(); }
    bool on_array_end(size_t, Code&) { return leave(); }
    bool on_key_part(Chars part, size_t total, Code&) {
        path_.back().resize(total - part.size());
        path_.back().append(part.data(), part.size());
        return true;
    }
    bool on_key(Chars part, size_t total, Code& code) {
        on_key_part(part, total, code);
        is_at_key_ = !is_elsewhere(code, !keys_.back().insert(lower_case(path_.back())).second);
        return !is_at_key_;
    }
    bool on_string(Chars, size_t, Code& code) { return visit(code); }
    bool on_int64(i64, Chars, Code& code) { return visit(code); }
    bool on_uint64(u64, Chars, Code& code) { return visit(code); }
    bool on_double(double, Chars, Code& code) { return visit(code); }
    bool on_bool(bool, Code& code) { return visit(code); }
    bool on_null(Code& code) { return visit(code); }

    static bool on_document_begin(Code&) { return true; }
    static bool on_document_end(Code&) { return true; }
    static bool on_string_part(Chars, size_t, Code&) { return true; }
    static bool on_number_part(Chars, Code&) { return true; }
    static bool on_comment_part(Chars, Code&) { return true; }
    static bool on_comment(Chars, Code&) { return true; }

private:
    bool visit(Code& code) {
        if (!next_indices_.empty() && next_indices_.back()) path_.back() = std::to_string((*next_indices_.back())++);
        return is_elsewhere(code);
    }

    bool is_elsewhere(Code& code, bool is_repeated_key = false) const {
        if (is_wanted_(path_, is_repeated_key)) code = json::error::exception;
        return !code;
    }

    bool enter(std::optional<size_t> first_index, Code& code) {
        if (!visit(code)) return false;
        path_.emplace_back();
        keys_.emplace_back();
        next_indices_.push_back(first_index);
        return true;
    }

    bool leave() {
        path_.pop_back();
        keys_.pop_back();
        next_indices_.pop_back();
        return true;
    }

    IsWanted is_wanted_;
    bool is_at_key_ = false;
    JsonPath path_;
    std::vector<std::set<std::string>> keys_;          ///< For each level of the path.
    std::vector<std::optional<size_t>> next_indices_;  ///< For each level of the path that is an array.
};

/// The offset of the first byte that no document can have there, or the size of a text that only ends too soon. The
/// parser's own count of the bytes that it used is wrong, in Boost 1.81, after a stray slash.
size_t fault_offset(std::string_view text) {
    const auto is_sound_through = [&](size_t last) {
        json::stream_parser parser({}, lenient_syntax());
        json::error_code code;
        parser.write(text.substr(0, last + 1), code);
        return !code;
    };
    const auto offsets = std::views::iota(size_t{0}, text.size());
    return static_cast<size_t>(std::ranges::partition_point(offsets, is_sound_through) - offsets.begin());
}

/// The usual slip that stops a parser at `rest`, after `before`.
std::string_view likely_slip(std::string_view before, std::string_view rest) {
    const char last = trimmed(before).empty() ? '\0' : trimmed(before).back();
    const auto next_is = [&](std::string_view any) { return any.find(rest.front()) != std::string_view::npos; };
    if (before.ends_with('\\') || before.ends_with("\\u")) return "a backslash in text must be doubled";
    if (next_is("'`\xe2")) return "text needs straight double quotes";
    if (next_is("\r\n")) return "a closing quote is missing on this line";
    if (next_is("=") && last == '"') return "a key takes a colon";
    if (next_is("#;")) return "a comment begins with //";
    if (next_is(",")) return "there is a comma too many, or a value is missing";
    if (next_is("]}")) return "the brackets do not pair, or a value is missing";
    if (last == ':' || last == '[') return "text needs double quotes, and true, false and null are in lower case";
    if (next_is("\"{[")) return "a comma or a colon is missing before it";
    if (last == '{' || last == ',') return "a key needs double quotes";
    return "the file must be JSON in UTF-8";
}

std::string syntax_fault(const json::error_code& code, std::string_view before, std::string_view rest) {
    if (rest.empty()) return "the file ends too soon; is a quote or a closing bracket missing?";
    if (code == json::error::too_deep) return fmt::format("values nest more than {} deep", lenient_syntax().max_depth);
    // Only the first character is shown, since a password may follow.
    return fmt::format("{} at {}; {}", code.message(), quote(rest.substr(0, 1)), likely_slip(before, rest));
}

}  // namespace

JsonText::JsonText(std::string_view text, std::string_view name) : text_(text), name_(printable(name)) {
    text_ = without_byte_order_mark(text_);
    json::stream_parser parser({}, lenient_syntax());
    json::error_code code;
    parser.write(text_, code);
    if (!code) parser.write("\n", code);  // It ends a comment on the last line.
    if (!code) parser.finish(code);
    if (code) {
        const size_t offset = fault_offset(text_);
        throw InputError("{}: {}", place_at(offset), syntax_fault(code, text_.substr(0, offset), text_.substr(offset)));
    }
    root_ = parser.release();
}

std::string JsonText::remark(const JsonPath& path, std::string_view text) const {
    std::string name;
    for (const std::string& step : path) name += (name.empty() ? "" : ".") + printable(step);
    return fmt::format("{}: {}{}", place_of(path), name.empty() ? "" : name + ": ", text);
}

void JsonText::for_each_repeated_key(const std::function<void(const JsonPath&)>& visit) const {
    json::basic_parser<PathFinder> parser(lenient_syntax(), [&](const JsonPath& path, bool is_repeated_key) {
        if (is_repeated_key) visit(path);
        return false;
    });
    json::error_code ignored;
    parser.write_some(false, text_.data(), text_.size(), ignored);
}

std::string JsonText::place_of(const JsonPath& path) const {
    json::basic_parser<PathFinder> parser(lenient_syntax(), [&](const JsonPath& at, bool) { return at == path; });
    json::error_code code;
    const size_t offset = parser.write_some(false, text_.data(), text_.size(), code);
    if (!parser.handler().is_at_key()) return place_at(offset);
    return place_at(text_.find_first_not_of(" \t\r\n", text_.find(':', offset) + 1));
}

std::string JsonText::place_at(size_t offset) const {
    const std::string_view before = text_.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto characters = std::ranges::count_if(line, [](char byte) { return (byte & 0xc0) != 0x80; });
    return fmt::format("{}:{}:{}", name_, std::ranges::count(before, '\n') + 1, characters + 1);
}

std::optional<std::string> scalar_text(const json::value& value) {
    if (value.is_string()) return std::string(value.get_string());
    if (value.is_int64()) return std::to_string(value.get_int64());
    if (value.is_uint64()) return std::to_string(value.get_uint64());
    // A whole number prints as one while a double holds it exactly, and with an exponent from 10^15 on.
    if (value.is_double()) return fmt::format("{:.15g}", value.get_double());
    return std::nullopt;
}

}  // namespace adit::config
