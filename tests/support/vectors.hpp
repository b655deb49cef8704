#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "algo/digest.hpp"
#include "algo/work.hpp"

namespace adit::test {

/// A line of a vector file.
struct Vector {
    std::string line;
    std::map<std::string, std::string, std::less<>> members;  ///< Strings as they read; other values as JSON.

    bool has(std::string_view name) const { return members.contains(name); }
    const std::string& text(const std::string& name) const { return members.at(name); }
    u64 number(const std::string& name) const { return std::stoull(text(name)); }

    /// For lines of ethash.jsonl and cryptonight.jsonl.
    Attempt attempt() const;
    Digest digest() const;
};

/// The lines of ../shared/vectors/NAME where that folder is, which has the published vectors too, and otherwise those
/// of tests/vectors/NAME. None if neither has the file.
std::vector<Vector> read_vectors(const std::string& name);

}  // namespace adit::test
