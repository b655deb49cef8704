#pragma once

#include "server/job_source.hpp"
#include "server/miner_link.hpp"
#include "server/share_queue.hpp"
#include "server/workers.hpp"

namespace adit::server {

/// Takes each share from its claim to its answer, and passes on those that are blocks. It is for the loop's thread.
class Referee {
public:
    /// All five outlive it.
    Referee(const Rounds& rounds, JobSource& source, ShareQueue& queue, Workers& workers, Listener& listener)
        : rounds_(rounds), source_(source), queue_(queue), workers_(workers), listener_(listener) {}

    /// As in MinerLink::Host.
    void on_claim(MinerLink& link, const json::value& id, Claim claim);
    void on_malformed_claim(MinerLink& link, const json::value& id, const std::string& reason);

private:
    /// A share as it stood when it arrived, which is what counts however long the check takes.
    struct Case {
        MinerLink& link;  ///< It stays until its shares are answered.
        json::value id;
        Claim claim;
        Offers::Terms terms;
        bool is_stale = false;
        bool claims_block = false;
    };

    void judge(const Case& share, const ShareQueue::Result& result);
    void settle(const Case& share, Outcome outcome, const std::string& refusal, u64 hashes = 0);

    const Rounds& rounds_;
    JobSource& source_;
    ShareQueue& queue_;
    Workers& workers_;
    Listener& listener_;
};

}  // namespace adit::server
