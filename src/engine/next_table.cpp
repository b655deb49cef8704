#include "engine/next_table.hpp"

namespace adit::engine {

std::optional<NextTable> next_table_after(const Work& work) {
    constexpr u64 lead_seconds = 310;
    const std::optional<u64> change = work.next_table_height();
    if (!change) return std::nullopt;
    if (work.height && *change - *work.height > divide_up(lead_seconds, work.algorithm->block_seconds))
        return std::nullopt;
    return NextTable{Work::from_header(*work.algorithm, work.header(), change), work.height.has_value()};
}

}  // namespace adit::engine
