#pragma once

#include <optional>
#include <string_view>

#include <boost/json/value.hpp>

#include "core/lines.hpp"

namespace adit::net {

namespace json = boost::json;

/// No protocol nests deeper than four.
inline constexpr size_t max_json_depth = 16;

/// Far above the longest job, which is about 1 KiB.
inline constexpr size_t max_line_bytes = 64_KiB;

/// For a stream of messages, one to a line.
inline LineSplitter message_splitter() {
    return {max_line_bytes, LineSplitter::Ends::also_with_object};
}

/// Reads one JSON object, with every fraction rounded correctly. A whole number of more than 64 bits becomes a string
/// of its digits. Throws an InputError, which does not repeat the text.
json::value parse_message(std::string_view text);

/// A place in a message, which need not exist: what is missing reads as null. It must not outlive the message.
class Field {
public:
    explicit Field(const json::value& value) : value_(&value) {}

    Field operator[](std::string_view key) const;
    Field operator[](size_t index) const;

    const json::value& value() const { return *value_; }
    const json::value* operator->() const { return value_; }

    /// The elements of an array, and otherwise 0.
    size_t size() const { return value_->is_array() ? value_->get_array().size() : 0; }

    /// A string, and otherwise empty.
    std::string_view text() const;

    /// A whole number that is not negative, also when it is written as a decimal string.
    std::optional<u64> number() const;

    /// A boolean, also when it is written as 0 or 1, or as a string.
    std::optional<bool> flag() const;

    /// These throw an InputError that calls the value `what`.
    std::string_view text(std::string_view what) const;
    u64 number(std::string_view what) const;
    /// Of a whole number of any size, be it bare or a string. They are not checked.
    std::string digits(std::string_view what) const;
    Hash256 hash(std::string_view what) const { return parse_hash(text(what), what); }
    double real(std::string_view what) const;

private:
    const json::value* value_;
};

/// With 0x in front.
std::string prefixed_hex(ByteView bytes);

}  // namespace adit::net
