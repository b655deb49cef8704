#include "server/referee.hpp"

#include "core/text.hpp"

namespace adit::server {
namespace {

/// A round's nonces are remembered to tell duplicates, so one that has this many is replaced.
constexpr size_t max_shares_per_round = 250'000;

bool claims_block(const Claim& claim) {
    return claim.round->is_from_node && (claim.answer.mix || claim.answer.hash) &&
           !claim_misses_target(claim.attempt, claim.answer, claim.round->job->target);
}

}  // namespace

void Referee::on_malformed_claim(MinerLink& link, const json::value& id, const std::string& reason) {
    settle({link, id}, Outcome::invalid, reason);
}

void Referee::on_claim(MinerLink& link, const json::value& id, Claim claim) {
    const auto share = std::make_shared<Case>(Case{link, id, std::move(claim)});
    Round* const round = share->claim.round.get();
    if (!round) {
        settle(*share, Outcome::stale, "stale: the job has expired");
        return;
    }
    if (!round->claimed.insert(share->claim.key).second) {
        settle(*share, Outcome::duplicate, "duplicate share");
        return;
    }
    share->terms = link.offers().terms_of(*round);
    share->is_stale = round->generation != rounds_.current()->generation;
    share->claims_block = claims_block(share->claim);
    // Not for each share past the limit: those still on their way would push their own round out.
    if (round->claimed.size() % max_shares_per_round == 0 && !source_.renew()) round->claimed.clear();

    // A block is a block whatever else is wrong with its share, and even a stale one may win the race.
    const auto pass_on =
        [&source = source_, finder = link.miner(),
         found = Share{.job = round->job,
                       .nonce = share->claim.attempt.nonce,
                       .seconds_ahead = share->claim.seconds_ahead}](const ShareQueue::Result& result) mutable {
            found.digest = result.digest;
            if (result.error.empty() && found.job->work.algorithm->meets(found.digest.hash, found.job->target))
                source.submit(found, finder);
        };
    queue_.add({.miner = link.miner().number,
                .attempt = share->claim.attempt,
                .claims_block = share->claims_block,
                .at_once = pass_on,
                .in_turn = [this, share](const ShareQueue::Result& result) { judge(*share, result); }});
}

void Referee::judge(const Case& share, const ShareQueue::Result& result) {
    const Claim& claim = share.claim;
    if (!result.error.empty()) {
        claim.round->claimed.erase(claim.key);
        listener_.on_note(pool::Severity::warning, "cannot check a share: " + printable(result.error));
        share.link.answer_share(share.id, false, "the pool cannot check shares now");
        return;
    }
    const Algorithm& algorithm = *claim.attempt.work.algorithm;
    const Fault fault = find_fault(algorithm, claim.answer, share.link.target_for(share.terms.easiest), result.digest);
    if (fault != Fault::none) {
        // A false claim must not use up the nonce for a true one.
        claim.round->claimed.erase(claim.key);
        if (share.claims_block) queue_.distrust(share.link.miner().number);
        settle(share, Outcome::invalid, std::string(reason_for(fault)));
        return;
    }
    const bool counts = share.terms.latest == share.terms.easiest ||
                        algorithm.meets(result.digest.hash, share.link.target_for(share.terms.latest));
    if (counts) share.link.offers().credit(share.terms.latest);
    const std::string refusal = source_.why_worthless();
    settle(share, share.is_stale || !refusal.empty() ? Outcome::stale : Outcome::accepted, refusal,
           counts ? share.terms.latest : 0);
}

void Referee::settle(const Case& share, Outcome outcome, const std::string& refusal, u64 hashes) {
    workers_.on_share(share.link.miner(), outcome, hashes);
    const bool is_stale = outcome == Outcome::stale;
    listener_.on_share({.miner = share.link.miner(),
                        .outcome = outcome,
                        .job_id = printable(share.claim.job_id),
                        .nonce = share.claim.attempt.nonce,
                        .reason = is_stale && refusal.empty() ? "its job had been replaced" : refusal});
    share.link.answer_share(share.id, is_stale, refusal);
}

}  // namespace adit::server
