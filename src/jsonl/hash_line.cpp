#include "jsonl/hash_line.hpp"

namespace adit::jsonl {

HashLine::HashLine(const Line& line, const Algorithm* usual) {
    constexpr std::array<std::string_view, 3> old_answers{"hash", "mix", "error"};
    take(line, old_answers, [&](const JsonMembers& members) { attempt_ = attempt_of(members, usual); });
}

void HashLine::answer(const Digest& digest) {
    if (attempt_->work.algorithm->has_mix()) add_text("mix", to_hex(digest.mix));
    add_text("hash", to_hex(digest.hash));
    attempt_.reset();
}

}  // namespace adit::jsonl
