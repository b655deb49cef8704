#include "algo/names.hpp"

#include <algorithm>

#include "algo/coins.hpp"
#include "algo/name_tables.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace adit {
namespace {

using Names = std::vector<std::string_view>;

Names words_of(std::string_view list) {
    Names words;
    for (size_t start = 0; start < list.size(); start += words.back().size() + 1)
        words.push_back(list.substr(start, list.find(' ', start) - start));
    return words;
}

/// How closely two names must agree. Pools and miners write `cn/gpu`, `cn-gpu` and `CryptoNight_GPU`; but a few names
/// differ in a separator alone, so exact matches go first.
enum class Match { exact, any_spelling };

std::string key_of(std::string_view name, Match match) {
    if (match == Match::exact) return lower_case(name);
    constexpr std::string_view long_form = "cryptonight";
    std::string key = folded(name);
    return key.starts_with(long_form) ? key.replace(0, long_form.size(), "cn") : key;
}

/// The word of `list` that covers `name`, or an empty view.
std::string_view match_in(std::string_view list, std::string_view name, Match match) {
    const std::string key = key_of(name, match);
    for (const std::string_view word : words_of(list))
        if (word.ends_with('*') ? key.starts_with(key_of(word.substr(0, word.size() - 1), match))
                                : key == key_of(word, match))
            return word;
    return {};
}

template <class Table>
const Table::value_type* row_naming(const Table& table, std::string_view name, Match match = Match::any_spelling) {
    const auto row =
        std::ranges::find_if(table, [&](const auto& r) { return !match_in(r.names, name, match).empty(); });
    return row == table.end() ? nullptr : &*row;
}

const Algorithm* with_own_name(std::string_view name, Match match = Match::exact) {
    const auto found = std::ranges::find(algorithms(), key_of(name, match),
                                         [&](const Algorithm& algorithm) { return key_of(algorithm.name, match); });
    return found == algorithms().end() ? nullptr : &*found;
}

/// "a, b or c"
std::string either_of(const Names& names) {
    std::string text;
    for (size_t i = 0; i < names.size(); ++i) {
        if (i > 0) text += i + 1 == names.size() ? " or " : ", ";
        text += names[i];
    }
    return text;
}

std::string either_of(const AlgorithmChoice& choice) {
    Names names;
    for (const Algorithm* algorithm : choice.candidates()) names.push_back(algorithm->name);
    return either_of(names);
}

Names usable_names() {
    Names names;
    for (const Algorithm& algorithm : algorithms()) names.push_back(algorithm.name);
    const auto add = [&](const auto& table) {
        for (const auto& row : table) std::ranges::copy(words_of(row.names), std::back_inserter(names));
    };
    add(name_tables::aliases);
    add(name_tables::eras);
    for (const Coin& coin : coins()) names.push_back(coin.name);
    return names;
}

[[noreturn]] void refuse_name(std::string_view name) {
    const std::string wanted = lower_case(name);
    if (const auto* row = row_naming(name_tables::ambiguities, wanted))
        throw InputError("{} means different algorithms to different miners; choose {}", quote(name),
                         either_of(words_of(row->algorithms)));
    if (name.find_first_of("+;,") != std::string_view::npos)
        throw InputError("{} names several algorithms, and adit mines one at a time", quote(name));
    if (const auto* row = row_naming(name_tables::unsupported, wanted))
        throw InputError("{} is {}, which adit does not support; {}", quote(name), row->what, row->advice);
    if (const std::string_view near = closest(wanted, usable_names()); !near.empty())
        throw InputError("unknown algorithm {}; did you mean {}?", quote(name), near);
    throw InputError("unknown algorithm {}; `adit algorithms` lists them, and the coins", quote(name));
}

}  // namespace

AlgorithmChoice AlgorithmChoice::parse(std::string_view name) {
    if (const Coin* coin = find_coin(name)) {
        AlgorithmChoice choice(coin->algorithm());
        choice.coin_ = coin;
        return choice;
    }
    for (const Match match : {Match::exact, Match::any_spelling}) {
        if (row_naming(name_tables::ambiguities, name, match)) break;
        if (const Algorithm* algorithm = with_own_name(name, match)) return *algorithm;
        if (const auto* row = row_naming(name_tables::aliases, name, match)) return *with_own_name(row->algorithm);
        const auto* first = row_naming(name_tables::eras, name, match);
        if (first == nullptr) continue;
        std::vector<Era> eras;
        for (const name_tables::Era& row : name_tables::eras)
            if (row.names == first->names)
                eras.push_back({row.first_version, row.last_version, with_own_name(row.algorithm)});
        return {match_in(first->names, name, match), std::move(eras)};
    }
    refuse_name(name);
}

const Algorithm& AlgorithmChoice::for_block_version(u8 version) const {
    for (const Era& era : eras_)
        if (era.first_version <= version && version <= era.last_version) return *era.algorithm;
    if (eras_ == parse("monero").eras_)
        throw InputError(
            "the block has version {}, which on Monero is RandomX, and adit does not support that; for another coin "
            "name its algorithm in place of {}, such as {}",
            version, quote(name_), either_of(*this));
    throw InputError("{} does not settle the algorithm for block version {}; choose {}", quote(name_), version,
                     either_of(*this));
}

std::vector<const Algorithm*> AlgorithmChoice::candidates() const {
    std::vector<const Algorithm*> all(eras_.size());
    std::ranges::transform(eras_, all.begin(), &Era::algorithm);
    return all;
}

const Algorithm& find_algorithm(std::string_view name) {
    // The library and `verify` ask this for every share.
    if (const auto own = std::ranges::find(algorithms(), name, &Algorithm::name); own != algorithms().end())
        return *own;
    const AlgorithmChoice choice = AlgorithmChoice::parse(name);
    if (const Algorithm* algorithm = choice.fixed()) return *algorithm;
    throw InputError("{} depends on the block that is mined; choose {}", quote(name), either_of(choice));
}

AlgorithmChoice pool_algorithm(std::string_view name, std::optional<std::string_view> variant) {
    const auto* row = row_naming(name_tables::stems, name);
    if (row == nullptr) return AlgorithmChoice::parse(name);
    if (variant == "-1" || variant == "auto") return AlgorithmChoice::parse(row->stem);
    std::string_view member = variant.value_or("0");
    // Monero counts cn/2 twice, as its variants 2 and 3.
    if (member == "3") member = "2";
    if (member == "4") member = "r";
    return AlgorithmChoice::parse(fmt::format("{}/{}", row->stem, member));
}

bool is_algorithm_name(std::string_view name) {
    using namespace name_tables;
    return with_own_name(name, Match::any_spelling) || row_naming(aliases, name) || row_naming(eras, name) ||
           row_naming(ambiguities, name) || row_naming(unsupported, name) || find_coin(name);
}

std::vector<std::string_view> aliases_of(const Algorithm& algorithm) {
    for (const name_tables::Aliases& row : name_tables::aliases)
        if (row.algorithm == algorithm.name) return words_of(row.names);
    return {};
}

}  // namespace adit
