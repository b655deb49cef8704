#include "jsonl/json_members.hpp"

#include <algorithm>
#include <charconv>

#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parse.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace adit::jsonl {
namespace {

void require_object(std::string_view text) {
    std::array<u8, 4096> room;
    boost::json::monotonic_resource memory(room.data(), room.size());
    boost::json::error_code code;
    const bool is_object = boost::json::parse(text, code, &memory).is_object();
    if (code == boost::json::error::extra_data && text.starts_with('{'))
        throw InputError("text follows the object; each needs a line of its own, ended by LF or CRLF");
    if (code || !is_object)
        throw InputError("expected a JSON object on one line, not {}{}", quote(text),
                         code ? ": " + code.message() : "");
}

/// In valid JSON, where the key or value that begins at `at` is ended by a colon, a comma or its object's brace.
size_t end_of_element(std::string_view text, size_t at) {
    for (size_t depth = 0;; ++at) {
        const char c = text[at];
        if (depth == 0 && (c == ':' || c == ',' || c == '}')) return at;
        if (c == '{' || c == '[') ++depth;
        if (c == '}' || c == ']') --depth;
        if (c == '"')
            while (text[++at] != '"') at += text[at] == '\\' ? 1 : 0;
    }
}

std::string unquoted(std::string_view string) {
    if (string.find('\\') == std::string_view::npos) return std::string(string.substr(1, string.size() - 2));
    return std::string(boost::json::parse(string).as_string());
}

/// The digits of a whole number that is spelled with a point or an exponent, exactly.
std::optional<std::string> plain_digits(std::string_view number) {
    constexpr i64 most_zeros = 100;  // Past 256 bits.
    const std::string_view mantissa = number.substr(0, number.find_first_of("eE"));
    int exponent = 0;
    if (mantissa.size() < number.size()) {
        std::string_view written = number.substr(mantissa.size() + 1);
        if (written.starts_with('+')) written.remove_prefix(1);
        const auto [end, error] = std::from_chars(written.begin(), written.end(), exponent);
        if (error != std::errc() || end != written.end()) return std::nullopt;
    }
    std::string digits(mantissa);
    i64 zeros = exponent;
    if (const size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        zeros -= static_cast<i64>(digits.size() - point);
    }
    for (; zeros < 0 && digits.ends_with('0'); ++zeros) digits.pop_back();
    if (zeros < 0 || zeros > most_zeros || digits.empty() ||
        digits.find_first_not_of("0123456789") != std::string::npos)
        return std::nullopt;
    return digits.append(zeros, '0');
}

}  // namespace

JsonMembers::JsonMembers(std::string_view text) : text_(trimmed(text)) {
    require_object(text_);
    for (size_t start = 1, end = 0; start < text_.size(); start = end + 1) {
        const size_t colon = end_of_element(text_, start);
        if (text_[colon] != ':') break;
        end = end_of_element(text_, colon + 1);
        members_.push_back({.key = lower_case(unquoted(trimmed(text_.substr(start, colon - start)))),
                            .value = trimmed(text_.substr(colon + 1, end - colon - 1)),
                            .whole = trimmed(text_.substr(start, end - start))});
    }
}

std::string JsonMembers::text(std::string_view key) const {
    const std::string_view value = required(key);
    if (!value.starts_with('"')) throw InputError("{} must be text in quotes", key);
    return std::string(trimmed(unquoted(value)));
}

std::optional<Hash256> JsonMembers::hash(std::string_view key) const {
    return has(key) ? std::optional(parse_hash(text(key), key)) : std::nullopt;
}

std::string JsonMembers::number(std::string_view key) const {
    const std::string_view value = required(key);
    const std::string written = value.starts_with('"') ? text(key) : std::string(value);
    // In text, "5.000" may be five or five thousand.
    const bool may_be_grouped = value.starts_with('"') && written.size() >= 4 &&
                                written.rfind('.') == written.size() - 4 &&
                                written.find_first_of("eE") == std::string::npos;
    return may_be_grouped ? written : plain_digits(written).value_or(written);
}

std::string JsonMembers::without(std::span<const std::string_view> keys) const {
    const auto is_dropped = [&](const Member& member) { return std::ranges::count(keys, member.key) > 0; };
    if (!members_.empty() && std::ranges::none_of(members_, is_dropped)) return std::string(text_);
    std::string object = "{";
    for (const Member& member : members_)
        if (!is_dropped(member)) object.append(object.size() > 1 ? "," : "").append(member.whole);
    return object + "}";
}

std::optional<std::string_view> JsonMembers::find(std::string_view key) const {
    std::optional<std::string_view> value;
    for (const Member& member : members_) {
        if (member.key != key || member.value == "null") continue;
        if (value && *value != member.value) throw InputError("{} is given twice, with different values", key);
        value = member.value;
    }
    return value;
}

std::string_view JsonMembers::required(std::string_view key) const {
    const std::optional<std::string_view> value = find(key);
    if (!value) throw InputError("{} is missing", key);
    return *value;
}

}  // namespace adit::jsonl
