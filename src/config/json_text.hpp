#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/json/value.hpp>

namespace adit::config {

/// The keys and indices, in decimal, that lead from the root of a document to a value.
using JsonPath = std::vector<std::string>;

/// JSON as people write it, with comments and trailing commas, and with the places of its values for messages.
class JsonText {
public:
    /// `text` outlives the object. Throws an InputError that begins with NAME:LINE:COLUMN.
    JsonText(std::string_view text, std::string_view name);

    const boost::json::value& root() const { return root_; }

    /// Safe to print.
    const std::string& name() const { return name_; }

    /// `text` after NAME:LINE:COLUMN and the path. It reads the file again, so it is for errors and warnings only.
    std::string remark(const JsonPath& path, std::string_view text) const;

    /// Those that their object has had before, in any letter case.
    void for_each_repeated_key(const std::function<void(const JsonPath&)>& visit) const;

private:
    std::string place_of(const JsonPath& path) const;
    std::string place_at(size_t offset) const;

    std::string_view text_;
    std::string name_;
    boost::json::value root_;
};

/// A string as it reads, and a number in decimal. Nothing for any other kind.
std::optional<std::string> scalar_text(const boost::json::value& value);

}  // namespace adit::config
