#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"

namespace adit::jsonl {

/// The members of a JSON object as they were written, since a parser would round their large numbers.
///
/// Keys are asked for in lower case and found in any. A member that is null counts as absent. The readers throw
/// InputError for a member that is missing, is of the wrong kind, or is given twice with different values.
class JsonMembers {
public:
    /// `text` outlives the object. Throws InputError unless it is one JSON object.
    explicit JsonMembers(std::string_view text);

    bool has(std::string_view key) const { return find(key).has_value(); }

    /// A number is refused, because hex digits that have been through one have lost their meaning.
    std::string text(std::string_view key) const;

    /// 64 hex digits, or nothing if the member is absent.
    std::optional<Hash256> hash(std::string_view key) const;

    /// A number, or text that holds one. A whole number comes in plain digits however it was spelled, as 3e4 or
    /// 30000.0; anything else, hex included, comes as it is.
    std::string number(std::string_view key) const;

    /// The object without the members that have one of `keys`.
    std::string without(std::span<const std::string_view> keys) const;

private:
    struct Member {
        std::string key;
        std::string_view value;
        std::string_view whole;
    };

    std::optional<std::string_view> find(std::string_view key) const;
    std::string_view required(std::string_view key) const;

    std::string_view text_;
    std::vector<Member> members_;
};

}  // namespace adit::jsonl
