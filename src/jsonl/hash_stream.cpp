#include "jsonl/hash_stream.hpp"

#include "core/error.hpp"
#include "jsonl/hash_line.hpp"
#include "search/searcher_slot.hpp"

namespace adit::jsonl {
namespace {

/// A card takes as long for thousands of hashes as for one. The CPU gains little past a few for each thread, and with
/// more its answers would come in rare bursts.
size_t lines_per_block(const ProcessorInfo& info) {
    return info.backend == Backend::cpu ? std::max<size_t>(256, 16 * info.compute_units) : 32'768;
}

std::vector<HashLine> read_hash_lines(LineInput& input, const Algorithm* usual, size_t most_lines) {
    std::vector<HashLine> block;
    for (const Line& line : read_block(input, most_lines)) block.emplace_back(line, usual);
    return block;
}

/// Answers the first of `lines`, and with it all others that need the same memory and program, wherever they stand.
void answer_run(std::span<HashLine> lines, SearcherSlot& slot, const std::stop_token& stop) {
    const Work first = lines.front().attempt().work;
    std::vector<HashLine*> run;
    std::vector<Attempt> attempts;
    for (HashLine& line : lines) {
        if (line.is_answered()) continue;
        const Work& work = line.attempt().work;
        if (!work.shares_memory_with(first) || work.program_number() != first.program_number()) continue;
        run.push_back(&line);
        attempts.push_back(line.attempt());
    }
    try {
        const std::vector<Digest> digests = slot.prepare(first, stop).hash(attempts, stop);
        for (size_t i = 0; i < run.size(); ++i) run[i]->answer(digests.at(i));
    } catch (const Error& error) {
        slot.clear();
        for (HashLine* line : run) line->refuse(error.what());
    }
}

}  // namespace

u64 hash_stream(LineInput& input, const Algorithm* usual, Processor& processor, Reporter& reporter,
                const std::function<void(std::string_view)>& write, const std::stop_token& stop) {
    SearcherSlot slot(processor, Purpose::hash, reporter);
    u64 errors = 0;
    for (std::vector<HashLine> block;
         !(block = read_hash_lines(input, usual, lines_per_block(processor.info()))).empty();) {
        for (std::span<HashLine> rest = block; !rest.empty();) {
            if (!rest.front().is_answered()) answer_run(rest, slot, stop);
            std::string answers;
            for (; !rest.empty() && rest.front().is_answered(); rest = rest.subspan(1)) {
                answers += rest.front().text() + "\n";
                errors += rest.front().is_error() ? 1 : 0;
            }
            write(answers);
        }
    }
    return errors;
}

}  // namespace adit::jsonl
