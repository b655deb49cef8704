#pragma once

#include <filesystem>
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

    /// For lines that `adit hash` takes.
    Attempt attempt() const;
    Bytes input() const;
    Digest digest() const;
};

/// Throws if the file is missing or empty.
std::vector<Vector> read_vector_file(const std::filesystem::path& path);

/// The lines of tests/vectors/NAME.
std::vector<Vector> read_own_vectors(const std::string& name);

/// The same, and where that folder is, those of ../shared/vectors/NAME, which has the published
/// vectors too.
std::vector<Vector> read_vectors(const std::string& name);

}  // namespace adit::test
