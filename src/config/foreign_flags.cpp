#include "config/foreign_flags.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/values.hpp"

namespace adit::config {
namespace {

struct FlagIndex {
    FlagIndex() {
        for (const ForeignFlag& row : foreign_flags()) {
            for (const std::string_view name : split(row.names, ' ')) {
                if (name.ends_with('*'))
                    by_start.emplace_back(name.substr(0, name.size() - 1), &row);
                else
                    by_name.emplace(name, &row);
            }
        }
    }

    std::multimap<std::string_view, const ForeignFlag*> by_name;
    std::vector<std::pair<std::string_view, const ForeignFlag*>> by_start;
};

}  // namespace

std::span<const ForeignFlag> foreign_flags() {
    static const std::vector<ForeignFlag> flags = [] {
        std::vector<ForeignFlag> rows;
        for (const auto make : {open_miner_flags, closed_miner_flags, unused_flags})
            std::ranges::move(make(), std::back_inserter(rows));
        return rows;
    }();
    return flags;
}

const ForeignFlag* find_foreign_flag(std::string_view name, const Clues& clues) {
    static const FlagIndex index;
    const ForeignFlag* for_any_line = nullptr;
    for (auto [entry, end] = index.by_name.equal_range(name); entry != end; ++entry) {
        const ForeignFlag* const row = entry->second;
        if (!row->applies)
            for_any_line = row;
        else if (row->applies(clues))
            return row;
    }
    if (for_any_line != nullptr) return for_any_line;
    for (const auto& [start, row] : index.by_start)
        if (name.starts_with(start)) return row;
    return nullptr;
}

Translate same_as(std::string_view name, std::optional<Backend> backend) {
    return [=](Translation& line, std::string_view value) { line.add(name, value, {.backend = backend}); };
}

Translate switch_for(std::string_view if_on, std::string_view if_off) {
    return [=](Translation& line, std::string_view value) {
        for (const std::string_view name : split(value.empty() || parse_switch(value) ? if_on : if_off, ' '))
            if (!name.empty()) line.add(name);
    };
}

Translate command_for(Command command) {
    return [=](Translation& line, std::string_view) { line.command = command; };
}

Translate ignored(std::string_view advice) {
    return [=](Translation& line, std::string_view) { line.ignore(advice); };
}

Translate refused(std::string_view advice) {
    return [=](Translation&, std::string_view) { throw InputError("{}", advice); };
}

bool is_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace adit::config
