#include "config/clues.hpp"

#include <algorithm>

#include "algo/names.hpp"
#include "core/error.hpp"
#include "core/values.hpp"

namespace adit::config {
namespace {

/// A password may hold a colon too, so a bare host needs a dot.
bool looks_like_pool(std::string_view text) {
    if (text.find("://") != std::string_view::npos) return true;
    const size_t colon = text.rfind(':');
    if (colon == std::string_view::npos || colon + 1 == text.size()) return false;
    const std::string_view host = text.substr(0, colon);
    return text.find_first_not_of("0123456789", colon + 1) == std::string_view::npos &&
           host.find('@') == std::string_view::npos &&
           (host.find('.') != std::string_view::npos || host == "localhost" || host.starts_with('['));
}

}  // namespace

bool Clues::has(std::string_view flags) const {
    return std::ranges::any_of(split(flags, ' '), [&](std::string_view flag) { return values_.contains(flag); });
}

std::string_view Clues::value_of(std::string_view flags) const {
    for (const std::string_view flag : split(flags, ' '))
        if (const auto found = values_.find(flag); found != values_.end()) return found->second;
    return {};
}

bool Clues::has_pool_after_p() const {
    if (!looks_like_pool(value_of("-p --p1")) || has("--url --pool -P") || names_a_server()) return false;
    // To BzMiner, -o is the log and -c a file of its own.
    if (has("-w --w1") && !has("-u --user")) return !looks_like_pool(value_of("-o"));
    return !has("-o --config") && (!has("-c") || has_coin_after_c());
}

bool Clues::is_bzminers() const {
    return has_pool_after_p() && has("-w --w1") && !has("-u --user");
}

bool Clues::is_rigels() const {
    return has("--no-tui --username --temp-limit --fan-control --stats-interval") || (has("-w") && has("-o --url")) ||
           (has("--algorithm") && has("-o --url"));
}

bool Clues::has_list_of_pools() const {
    const std::string_view pools = value_of("--pool -o");
    return pools.find(',') != std::string_view::npos && pools.find('@') == std::string_view::npos;
}

bool Clues::has_coin_after_c() const {
    const std::string_view value = value_of("-c");
    return (has("--pool") || looks_like_pool(value_of("-p"))) && is_algorithm_name(value) &&
           value.find_first_of("./\\") == std::string_view::npos;
}

bool Clues::mines_with_dataset() const try {
    const std::string_view name = value_of("-a --algo --algorithm --a1 --coin -c");
    return AlgorithmChoice::parse(name).candidates().front()->has_table();
} catch (const InputError&) {
    return false;
}

}  // namespace adit::config
