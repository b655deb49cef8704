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
    return Attempt::from_input(algorithm, input(), has("nonce") ? parse_hex_number(text("nonce"), "nonce") : 0, height);
}

Bytes Vector::input() const {
    return parse_hex(text(has("header") ? "header" : "input"), "input");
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

std::vector<Vector> read_own_vectors(const std::string& name) {
    return read_vector_file(std::filesystem::path(ADIT_SOURCE_DIR) / "tests/vectors" / name);
}

std::vector<Vector> read_vectors(const std::string& name) {
    std::vector<Vector> own = read_own_vectors(name);
    const std::filesystem::path shared = std::filesystem::path(ADIT_SOURCE_DIR) / "../shared/vectors";
    if (!exists(shared)) return own;
    std::vector<Vector> vectors = read_vector_file(shared / name);
    for (Vector& vector : own)
        if (std::ranges::find(vectors, vector.line, &Vector::line) == vectors.end())
            vectors.push_back(std::move(vector));
    return vectors;
}

}  // namespace adit::test
