#pragma once

#include "search/processor.hpp"

namespace adit {

/// The one searcher that a processor has room for, which is replaced when the algorithm changes.
class SearcherSlot {
public:
    /// Both references outlive the slot.
    SearcherSlot(Processor& processor, Purpose purpose, Reporter& reporter)
        : processor_(processor), purpose_(purpose), reporter_(reporter) {}

    /// Throws what Searcher::prepare() throws.
    Searcher& prepare(const Work& work, const std::stop_token& stop) {
        if (!searcher_ || algorithm_ != work.algorithm) {
            clear();  // It holds the memory that the next one needs.
            reporter_.tuning(false);
            searcher_ = processor_.make_searcher(*work.algorithm, purpose_, reporter_);
            algorithm_ = work.algorithm;
        }
        searcher_->prepare(work, stop);
        return *searcher_;
    }

    void clear() { searcher_.reset(); }

private:
    Processor& processor_;
    Purpose purpose_;
    Reporter& reporter_;
    std::unique_ptr<Searcher> searcher_;
    const Algorithm* algorithm_ = nullptr;
};

}  // namespace adit
