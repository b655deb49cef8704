#pragma once

#include "algo/digest.hpp"
#include "jsonl/json_line.hpp"

namespace adit::jsonl {

/// A line of JSON that asks for a hash, and comes back with the answer among its members.
class HashLine : public JsonLine {
public:
    /// A bad line is no exception: it has no attempt, and is answered already. `usual` is for lines with no `algo`.
    HashLine(const Line& line, const Algorithm* usual);

    const Attempt& attempt() const { return *attempt_; }
    bool is_answered() const { return !attempt_ || is_error(); }

    void answer(const Digest& digest);

private:
    std::optional<Attempt> attempt_;
};

}  // namespace adit::jsonl
