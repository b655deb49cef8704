#pragma once

#include <optional>
#include <vector>

#include "algo/algorithm.hpp"

namespace adit {

struct Coin;

/// What a name stands for: one algorithm, or one of several according to the version of the block that is mined.
class AlgorithmChoice {
public:
    /// The block versions from `first_version` to `last_version` use `algorithm`.
    struct Era {
        u8 first_version;
        u8 last_version;
        const Algorithm* algorithm;

        bool operator==(const Era&) const = default;
    };

    /// `algorithm` outlives the choice.
    AlgorithmChoice(const Algorithm& algorithm) : name_(algorithm.name), eras_{{0, 255, &algorithm}} {}

    /// What a user means by `name`, which may be a coin's, in any spelling. Throws an InputError with advice if
    /// the name is unknown, is not supported, or has several meanings that no job can tell apart.
    static AlgorithmChoice parse(std::string_view name);

    /// The algorithm's own name where it is fixed, and otherwise the name that was parsed.
    std::string_view name() const { return name_; }
    Family family() const { return eras_.front().algorithm->family(); }

    /// Null when the algorithm depends on the job.
    const Algorithm* fixed() const { return eras_.size() == 1 ? eras_.front().algorithm : nullptr; }

    /// `version` is the first byte of a hashing blob. Throws InputError if the name does not cover it.
    const Algorithm& for_block_version(u8 version) const;

    /// All that for_block_version() can return, oldest first.
    std::vector<const Algorithm*> candidates() const;

    /// Null unless a coin was named.
    const Coin* coin() const { return coin_; }

    bool operator==(const AlgorithmChoice& other) const { return name_ == other.name_ && eras_ == other.eras_; }

private:
    AlgorithmChoice(std::string_view name, std::vector<Era> eras) : name_(name), eras_(std::move(eras)) {}

    std::string_view name_;
    std::vector<Era> eras_;
    const Coin* coin_ = nullptr;
};

/// What a pool means by the `algo` member of a job. A bare family name such as `cn` or `cn-lite` is the family's first
/// member, unless the older `variant` member, given here as text (`1`, `xtl`, or `-1` for "by block version"), says
/// otherwise. Throws InputError as AlgorithmChoice::parse() does.
AlgorithmChoice pool_algorithm(std::string_view name, std::optional<std::string_view> variant = std::nullopt);

/// Whether other miners or adit know an algorithm or a coin by this name, be it one that adit refuses.
bool is_algorithm_name(std::string_view name);

/// The other names that always mean `algorithm`.
std::vector<std::string_view> aliases_of(const Algorithm& algorithm);

}  // namespace adit
