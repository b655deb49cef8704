#include "support/vectors.hpp"

#include <algorithm>
#include <fstream>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "core/error.hpp"

namespace adit::test {

Attempt Vector::attempt() const {
    const Algorithm& algorithm = find_algorithm(text("algo"));
    const auto height = has("height") ? std::optional(number("height")) : std::nullopt;
    if (!algorithm.has_table()) return {Work::from_blob(algorithm, parse_hex(text("input"), "input"), height)};
    return {Work::from_header(algorithm, parse_hash(text("header"), "header"), height),
            parse_hex_number(text("nonce"), "nonce")};
}

Digest Vector::digest() const {
    return {.hash = parse_hash(text("hash"), "hash"), .mix = has("mix") ? parse_hash(text("mix"), "mix") : Hash256{}};
}

std::vector<Vector> read_vector_file(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::vector<Vector> vectors;
    for (std::string line; std::getline(file, line);) {
        Vector& vector = vectors.emplace_back(Vector{.line = line});
        const boost::json::value parsed = boost::json::parse(line);
        for (const auto& [key, value] : parsed.as_object())
            vector.members.emplace(key, value.is_string() ? std::string(value.get_string()) : serialize(value));
    }
    if (vectors.empty()) throw Error("the vector file {} is missing or empty", path.string());
    return vectors;
}

std::vector<Vector> read_vectors(const std::string& name) {
    const std::filesystem::path root = ADIT_SOURCE_DIR;
    std::vector<Vector> own = read_vector_file(root / "tests/vectors" / name);
    const std::filesystem::path shared = root / "../shared/vectors";
    if (!exists(shared)) return own;
    std::vector<Vector> vectors = read_vector_file(shared / name);
    for (Vector& vector : own)
        if (std::ranges::find(vectors, vector.line, &Vector::line) == vectors.end())
            vectors.push_back(std::move(vector));
    return vectors;
}

}  // namespace adit::test
