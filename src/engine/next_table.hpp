#pragma once

#include "algo/work.hpp"

namespace adit::engine {

struct NextTable {
    Work first_work;
    bool is_near = false;  ///< False where the work has no height, and the change may come at any time.
};

/// The table after that of `work`, if it is time to prepare for it: in the last minutes before the change, and always
/// for work without a height.
std::optional<NextTable> next_table_after(const Work& work);

}  // namespace adit::engine
