#include "judge/judge.hpp"

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/threads.hpp"

namespace adit::judge {
namespace {

Ruling ruling_on(const Submission& share, const Digest& digest) {
    const Algorithm& algorithm = *share.attempt.work.algorithm;
    return {.fault = find_fault(algorithm, share.answer, share.target, digest),
            .digest = digest,
            .difficulty = difficulty_reached(digest.hash, algorithm.hash_order()) / share.hashes_per_unit,
            .is_block = share.block_target && algorithm.meets(digest.hash, *share.block_target)};
}

/// A card can err, and only a claim can bear it out: even a small hash may be left over from another share, and hide a
/// block. What claims to be a block does not wait for a card that may fail.
bool suits_a_card(const Submission& share) {
    if (!share.answer.hash && !share.answer.mix) return false;
    return !share.block_target || claim_misses_target(share.attempt, share.answer, *share.block_target);
}

/// Whether the miner has found all that the card has, so that its ruling can stand without the CPU's.
bool is_borne_out(const Submission& share, const Ruling& ruling) {
    if (ruling.fault != Fault::none && ruling.fault != Fault::above_target) return false;
    // Anyone can claim what a card with zeroed memory gives.
    if (ruling.digest->hash == Hash256()) return false;
    const auto& [work, nonce] = share.attempt;
    if (!work.algorithm->has_mix()) return share.answer.hash.has_value();
    return (share.answer.hash && share.answer.mix) ||
           work.algorithm->rules().hash_from_mix(work, nonce, ruling.digest->mix) == ruling.digest->hash;
}

}  // namespace

/// One call of rule_all().
class Judge::BatchRun {
public:
    BatchRun(const Judge& judge, std::span<const Submission> shares)
        : judge_(judge), shares_(shares), rulings_(shares.size()) {
        for (size_t place = 0; place < shares.size(); ++place) {
            const Work& work = shares[place].attempt.work;
            if (!judge.is_refused_early(shares[place]))
                runs_[{work.table, work.algorithm, work.program_number()}].push_back(place);
        }
    }

    std::vector<Ruling> run(const std::stop_token& stop) && {
        if (judge_.card_ != nullptr)
            for (auto& [key, run] : runs_) run = left_by_card(run, stop);
        const std::vector<Places> steps = steps_for_cpu();
        for_each_index(steps.size(), judge_.options_.threads, stop, [&](size_t index, const std::stop_token& ending) {
            rule_on_cpu(steps[index], ending);
            count_done(steps[index].size());
        });
        return std::move(rulings_);
    }

private:
    using Places = std::span<const size_t>;

    /// Rules on shares of one run, unless `hash` declines them by returning false.
    bool rule_with(Places places, const std::function<bool(cpu::Batch)>& hash) {
        std::vector<cpu::Slot> slots;
        slots.reserve(places.size());
        for (const size_t place : places)
            slots.push_back({.work = &shares_[place].attempt.work, .nonce = shares_[place].attempt.nonce});
        try {
            if (!hash(slots)) return false;
            for (size_t i = 0; i < places.size(); ++i)
                rulings_[places[i]] = ruling_on(shares_[places[i]], slots[i].digest);
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception&) {
            for (const size_t place : places) rulings_[place] = {.failure = std::current_exception()};
        }
        return true;
    }

    std::vector<size_t> left_by_card(std::vector<size_t> run, const std::stop_token& stop) {
        const auto suited = std::ranges::partition(run, [&](size_t place) { return !suits_a_card(shares_[place]); });
        const auto hash = [&](cpu::Batch slots) { return judge_.card_->try_hash(slots, stop); };
        if (suited.empty() || !rule_with(suited, hash)) return run;
        const auto done = std::ranges::remove_if(suited, [&](size_t place) {
            return rulings_[place].failure || is_borne_out(shares_[place], rulings_[place]);
        });
        count_done(done.size());
        run.erase(done.begin(), done.end());
        return run;
    }

    void rule_on_cpu(Places places, const std::stop_token& stop) {
        rule_with(places, [&](cpu::Batch slots) {
            judge_.verifier_.hash_in_step(slots, stop);
            return true;
        });
    }

    void count_done(size_t shares) const {
        if (judge_.options_.on_hashed) judge_.options_.on_hashed(shares);
    }

    /// In the order of the epochs, so that each light cache is needed for one stretch of time.
    std::vector<Places> steps_for_cpu() const {
        const size_t fair_share = divide_up(shares_.size(), judge_.options_.threads);
        std::vector<Places> steps;
        for (const auto& [key, run] : runs_) {
            const size_t step = std::min(fair_share, cpu::Verifier::step_for(*std::get<const Algorithm*>(key)));
            for (size_t first = 0; first < run.size(); first += step)
                steps.push_back(Places(run).subspan(first, std::min(step, run.size() - first)));
        }
        return steps;
    }

    const Judge& judge_;
    std::span<const Submission> shares_;
    std::vector<Ruling> rulings_;
    /// The places of the shares that have memory and program number in common.
    std::map<std::tuple<TableKey, const Algorithm*, u64>, std::vector<size_t>> runs_;
};

Ruling Judge::rule(const Submission& share) const {
    if (is_refused_early(share)) return {};
    return ruling_on(share, verifier_.hash(share.attempt.work, share.attempt.nonce, {}));
}

std::vector<Ruling> Judge::rule_all(std::span<const Submission> shares, const std::stop_token& stop) const {
    return BatchRun(*this, shares).run(stop);
}

}  // namespace adit::judge
