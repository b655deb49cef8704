#include "net/json.hpp"

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/value_stack.hpp>

#include "core/error.hpp"
#include "core/values.hpp"

namespace adit::net {
namespace {

const json::value missing_value;

/// Builds values as Boost's own parser does, but for long numbers and fractions. Boost 1.81 may miss those by a unit in
/// the last place, and a difficulty must give the very target that the pool has.
struct ExactBuilder {
    using Code = boost::system::error_code;
    using Text = json::string_view;

    static constexpr size_t max_object_size = json::object::max_size();
    static constexpr size_t max_array_size = json::array::max_size();
    static constexpr size_t max_key_size = json::string::max_size();
    static constexpr size_t max_string_size = json::string::max_size();

    json::value_stack stack;
    std::string digits;

    // clang-format off
    bool on_document_begin(Code&) { stack.reset(); return true; }
    bool on_object_end(size_t size, Code&) { stack.push_object(size); return true; }
    bool on_array_end(size_t size, Code&) { stack.push_array(size); return true; }
    bool on_key_part(Text part, size_t, Code&) { stack.push_chars(part); return true; }
    bool on_key(Text rest, size_t, Code&) { stack.push_key(rest); return true; }
    bool on_string_part(Text part, size_t, Code&) { stack.push_chars(part); return true; }
    bool on_string(Text rest, size_t, Code&) { stack.push_string(rest); return true; }
    bool on_number_part(Text part, Code&) { digits.append(part); return true; }
    bool on_int64(i64 value, Text, Code&) { digits.clear(); stack.push_int64(value); return true; }
    bool on_uint64(u64 value, Text, Code&) { digits.clear(); stack.push_uint64(value); return true; }
    bool on_bool(bool value, Code&) { stack.push_bool(value); return true; }
    bool on_null(Code&) { stack.push_null(); return true; }
    static bool on_document_end(Code&) { return true; }
    static bool on_object_begin(Code&) { return true; }
    static bool on_array_begin(Code&) { return true; }
    static bool on_comment_part(Text, Code&) { return true; }
    static bool on_comment(Text, Code&) { return true; }
    // clang-format on

    bool on_double(double rough, Text rest, Code&) {
        digits.append(rest);
        if (digits.find_first_not_of("0123456789") == std::string::npos)
            stack.push_string(digits);
        else
            stack.push_double(read_number<double>(digits).value_or(rough));
        digits.clear();
        return true;
    }
};

}  // namespace

json::value parse_message(std::string_view text) {
    json::parse_options options;
    options.max_depth = max_json_depth;
    options.allow_invalid_utf8 = true;
    json::basic_parser<ExactBuilder> parser(options);
    boost::system::error_code error;
    const size_t used = parser.write_some(false, text.data(), text.size(), error);
    if (error == json::error::too_deep) throw InputError("it is nested past the limit of {} levels", max_json_depth);
    if (error || used != text.size()) throw InputError("it is not valid JSON");
    json::value message = parser.handler().stack.release();
    if (!message.is_object()) throw InputError("it is not a JSON object");
    return message;
}

Field Field::operator[](std::string_view key) const {
    const json::value* member = value_->is_object() ? value_->get_object().if_contains(key) : nullptr;
    return Field(member ? *member : missing_value);
}

Field Field::operator[](size_t index) const {
    return Field(index < size() ? value_->get_array()[index] : missing_value);
}

std::string_view Field::text() const {
    return value_->is_string() ? std::string_view(value_->get_string()) : std::string_view("");
}

std::optional<u64> Field::number() const {
    if (value_->is_uint64()) return value_->get_uint64();
    if (value_->is_int64() && value_->get_int64() >= 0) return value_->get_int64();
    return read_number<u64>(text());
}

std::optional<bool> Field::flag() const {
    if (value_->is_bool()) return value_->get_bool();
    if (text() == "true" || number() == 1U) return true;
    if (text() == "false" || number() == 0U) return false;
    return std::nullopt;
}

std::string_view Field::text(std::string_view what) const {
    if (!value_->is_string()) throw InputError("{} is {}", what, value_->is_null() ? "missing" : "not a string");
    return text();
}

u64 Field::number(std::string_view what) const {
    if (const auto value = number()) return *value;
    throw InputError("{} is {}", what, value_->is_null() ? "missing" : "not a whole number of up to 64 bits");
}

std::string Field::digits(std::string_view what) const {
    if (value_->is_string()) return std::string(text());
    if (const auto value = number()) return std::to_string(*value);
    throw InputError("{} is {}", what, value_->is_null() ? "missing" : "not written as a whole number");
}

double Field::real(std::string_view what) const {
    if (value_->is_number()) return value_->to_number<double>();
    if (const auto written = read_number<double>(text())) return *written;
    throw InputError("{} is not a number", what);
}

std::string prefixed_hex(ByteView bytes) {
    return "0x" + to_hex(bytes);
}

}  // namespace adit::net
