#include "jsonl/verify_stream.hpp"

#include <algorithm>
#include <set>

#include "core/threads.hpp"

namespace adit::jsonl {
namespace {

constexpr size_t most_block_lines = 32'768;

/// Reading and answering a line takes microseconds, so threads take them by the handful.
void for_each_line(size_t count, u32 threads, const std::stop_token& stop, const std::function<void(size_t)>& task) {
    constexpr size_t handful = 256;
    for_each_index(divide_up(count, handful), threads, stop, [&](size_t index, const std::stop_token&) {
        for (size_t line = index * handful; line < std::min(count, (index + 1) * handful); ++line) task(line);
    });
}

/// Guesses from the last block's shares. A block is judged epoch by epoch, so one that is large makes a card's change
/// of dataset rare, and the rebuilding of light caches that do not all fit the budget. Otherwise a block is about a
/// second's work, so that answers flow.
size_t next_block_lines(std::span<const judge::Submission> last, const VerifyPlan& plan) {
    constexpr size_t dataset_lines = 1024;
    constexpr size_t cryptonight_lines = 64;
    if (plan.has_card) return most_block_lines;
    if (last.empty()) return cryptonight_lines * plan.threads;
    std::set<TableKey> epochs;
    size_t blobs = 0;
    for (const judge::Submission& share : last) {
        const Work& work = share.attempt.work;
        if (work.algorithm->has_table())
            epochs.insert(work.table);
        else
            ++blobs;
    }
    if (epochs.size() > 2) return most_block_lines;
    return std::min(most_block_lines, (blobs > 0 ? cryptonight_lines : dataset_lines) * plan.threads);
}

/// The lines of a block, and the shares of those that are not bad.
struct Block {
    std::vector<VerifyLine> lines;
    std::vector<judge::Submission> shares;
    std::vector<size_t> share_lines;
};

Block parse_block(std::span<const Line> texts, const VerifyPlan& plan, const std::stop_token& stop) {
    Block block{.lines = std::vector<VerifyLine>(texts.size())};
    std::vector<std::optional<judge::Submission>> shares(texts.size());
    for_each_line(texts.size(), plan.threads, stop,
                  [&](size_t i) { shares[i] = block.lines[i].read(texts[i], plan.usual); });
    block.shares.reserve(shares.size());
    for (size_t i = 0; i < shares.size(); ++i) {
        if (!shares[i]) continue;
        block.shares.push_back(std::move(*shares[i]));
        block.share_lines.push_back(i);
    }
    return block;
}

/// Gives their text.
std::string count_answers(std::span<const VerifyLine> lines, VerifyCounts& counts) {
    std::string answers;
    for (const VerifyLine& line : lines) {
        answers.append(line.text()).push_back('\n');
        if (line.is_error())
            ++counts.errors;
        else
            ++(line.is_valid() ? counts.valid : counts.invalid);
    }
    return answers;
}

}  // namespace

VerifyCounts verify_stream(LineInput& input, const judge::Judge& judge, judge::CacheBuilder& ahead,
                           const VerifyPlan& plan, const std::function<void(std::string_view)>& write,
                           const std::stop_token& stop) {
    VerifyCounts counts;
    for (size_t most_lines = next_block_lines({}, plan);;) {
        Block block = parse_block(read_block(input, most_lines), plan, stop);
        if (block.lines.empty()) return counts;
        // Lines ahead of one that needs a costly light cache do not wait for it.
        const auto costly = std::ranges::find_if(block.shares, [](const judge::Submission& share) {
            return share.attempt.work.table.cache_bytes >= costly_cache_bytes;
        });
        size_t shares_done = 0;
        size_t lines_done = 0;
        for (const size_t shares_end : {static_cast<size_t>(costly - block.shares.begin()), block.shares.size()}) {
            const auto rulings = judge.rule_all(std::span(block.shares).first(shares_end).subspan(shares_done), stop);
            for_each_line(rulings.size(), plan.threads, stop,
                          [&](size_t i) { block.lines[block.share_lines[shares_done + i]].answer(rulings[i]); });
            const size_t lines_end =
                shares_end < block.shares.size() ? block.share_lines[shares_end] : block.lines.size();
            write(count_answers(std::span(block.lines).first(lines_end).subspan(lines_done), counts));
            shares_done = shares_end;
            lines_done = lines_end;
        }
        for (size_t i = 0; i < block.shares.size(); ++i)
            if (block.lines[block.share_lines[i]].is_valid()) ahead.notice(block.shares[i].attempt.work);
        most_lines = next_block_lines(block.shares, plan);
    }
}

}  // namespace adit::jsonl
