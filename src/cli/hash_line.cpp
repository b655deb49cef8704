#include "cli/hash_line.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "cli/json_text.hpp"
#include "cli/values.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::cli {
namespace {

/// The members of a line that say what to hash. One that is null counts as absent.
class Members {
public:
    explicit Members(const boost::json::object& object) : object_(object) {}

    const boost::json::value* find(std::string_view key) const {
        for (const auto& member : object_)
            if (member.key().size() == key.size() && lower_case(member.key()) == key && !member.value().is_null())
                return &member.value();
        return nullptr;
    }

    /// A number is refused, because hex digits that have been through one have lost their meaning.
    std::string_view text(std::string_view key) const {
        const boost::json::value* value = find(key);
        if (value == nullptr) throw InputError("{} is missing", key);
        if (!value->is_string()) throw InputError("{} must be text in quotes", key);
        return trimmed(value->get_string());
    }

    /// A number, or text in decimal or after 0x in hex, as nodes give it.
    std::optional<u64> height() const {
        const boost::json::value* value = find("height");
        if (value == nullptr) return std::nullopt;
        const std::string digits = scalar_text(*value).value_or(serialize(*value));
        if (lower_case(digits).starts_with("0x")) return parse_hex_number(digits, "height");
        try {
            return parse_u64(digits);
        } catch (const InputError& error) {
            throw InputError("height: {}", error.what());
        }
    }

private:
    const boost::json::object& object_;
};

Attempt attempt_of(const Members& members, const Algorithm* usual) {
    const bool takes_usual = usual != nullptr && members.find("algo") == nullptr;
    const Algorithm& algorithm = takes_usual ? *usual : find_algorithm(members.text("algo"));
    if (!algorithm.has_dataset()) {
        if (members.find("nonce") != nullptr) throw InputError("{} takes its nonce within the input", algorithm.name);
        return {Work::from_blob(algorithm, parse_hex(members.text("input"), "input"), members.height())};
    }
    const Hash256 header = parse_hash(members.text("header"), "header");
    const auto seed = members.find("seed") ? std::optional(parse_hash(members.text("seed"), "seed")) : std::nullopt;
    Work work = Work::from_header(algorithm, header, members.height(), seed);
    return {std::move(work), parse_hex_number(members.text("nonce"), "nonce")};
}

}  // namespace

HashLine::HashLine(const LineReader::Line& line, const Algorithm* usual)
    : text_(fmt::format(R"({{"line":{}}})", line.number)) {
    try {
        if (line.is_too_long) throw InputError("the line is longer than {}", format_size(LineReader::max_line_bytes));
        read(trimmed(without_byte_order_mark(line.text)), usual);
    } catch (const InputError& error) {
        refuse(error.what());
    }
}

void HashLine::read(std::string_view text, const Algorithm* usual) {
    boost::json::error_code code;
    boost::json::value value = boost::json::parse(text, code);
    if (code == boost::json::error::extra_data && text.starts_with('{'))
        throw InputError("text follows the object; each needs a line of its own, ended by LF or CRLF");
    if (code || !value.is_object())
        throw InputError("expected a JSON object on one line, not {}{}", quote(text),
                         code ? ": " + code.message() : "");
    boost::json::object& object = value.get_object();
    const size_t old_answers = object.erase("hash") + object.erase("mix") + object.erase("error");
    text_ = old_answers > 0 || object.empty() ? serialize(object) : std::string(text);
    attempt_ = attempt_of(Members(object), usual);
}

void HashLine::answer(const Digest& digest) {
    if (attempt_->work.algorithm->has_dataset()) add_member("mix", to_hex(digest.mix));
    add_member("hash", to_hex(digest.hash));
    attempt_.reset();
}

void HashLine::refuse(std::string_view error) {
    add_member("error", printable(error, 1000));
    attempt_.reset();
    is_error_ = true;
}

void HashLine::add_member(std::string_view key, std::string_view value) {
    text_.pop_back();
    text_ += fmt::format(R"({}"{}":{}}})", text_ == "{" ? "" : ",", key, boost::json::serialize(value));
}

}  // namespace adit::cli
