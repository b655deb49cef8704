#include <atomic>
#include <map>

#include "core/error.hpp"
#include "pool/nodes/cryptonote_block.hpp"
#include "server/blob_slots.hpp"
#include "server/job_source.hpp"

namespace adit::server {
namespace {

/// Enough for a node to restart. A block is kept for about as long.
constexpr std::chrono::minutes longest_absence(5);

/// Throws InputError.
void check_can_be_shared_out(const Job& job) {
    if (!job.work.height) throw InputError("it has no height");
    if (job.nonces.free_bits < job.work.algorithm->nonce_bits())
        throw InputError("it leaves only a part of the nonces, as a pool's job does");
    if (Bytes blob = job.work.input; job.work.nonce_offset) pool::advance_time(blob, BlobSlot::times);
}

/// It hears the client on the client's thread, and passes everything over to the loop's.
class NodeJobs final : public JobSource, pool::Listener {
public:
    NodeJobs(net::EventLoop& loop, const pool::ClientSettings& nodes, OnJob on_job, OnVerdict on_verdict,
             pool::Listener& listener)
        : loop_(loop),
          nodes_(nodes),
          on_job_(std::move(on_job)),
          on_verdict_(std::move(on_verdict)),
          listener_(listener) {}

    void start() override { client_.emplace(nodes_, static_cast<pool::Listener&>(*this)); }

    void submit(const Share& found, const Miner& finder) override {
        Share share = found;
        share.device = ++solutions_;
        loop_.post([this, number = share.device, finder] { finders_[number] = finder; });
        client_->submit(std::move(share));
    }

    std::string why_worthless() const override {
        if (!away_since_ || Clock::now() - *away_since_ < longest_absence) return {};
        return fmt::format("the bridge's node has had no work for {} minutes", longest_absence.count());
    }

    void stop() override { client_->stop(); }

private:
    template <class... Parameters, class... Values>
    void pass_on(void (pool::Listener::*call)(Parameters...), const Values&... values) {
        loop_.post([this, call, values...] { (listener_.*call)(values...); });
    }

    void on_connecting(size_t index, const net::Address& address) override {
        pass_on(&pool::Listener::on_connecting, index, address);
    }
    void on_connected(const pool::PoolInUse& node) override { pass_on(&pool::Listener::on_connected, node); }
    void on_failure(const pool::Failure& failure) override { pass_on(&pool::Listener::on_failure, failure); }
    void on_doubt(const std::string& cause) override { pass_on(&pool::Listener::on_doubt, cause); }
    void on_note(pool::Severity severity, const std::string& text) override {
        pass_on(&pool::Listener::on_note, severity, text);
    }

    void on_job(const JobPtr& job) override {
        try {
            check_can_be_shared_out(*job);
        } catch (const InputError& error) {
            on_note(pool::Severity::warning, fmt::format("the node's job cannot be shared out: {}", error.what()));
            on_work_lost();
            return;
        }
        loop_.post([this, job] {
            away_since_.reset();
            on_job_(job);
        });
    }

    /// Miners have no way to be told, and their last job may yet make a block.
    void on_work_lost() override {
        loop_.post([this] {
            if (!away_since_) away_since_ = Clock::now();
            listener_.on_work_lost();
        });
    }

    void on_verdict(const pool::Verdict& verdict) override {
        loop_.post([this, passed = verdict]() mutable {
            const Miner finder = finders_.extract(std::exchange(passed.share.device, 0)).mapped();
            on_verdict_(finder, passed);
        });
    }

    net::EventLoop& loop_;
    const pool::ClientSettings& nodes_;
    OnJob on_job_;
    OnVerdict on_verdict_;
    pool::Listener& listener_;
    std::atomic<size_t> solutions_ = 0;
    std::map<size_t, Miner> finders_;  ///< Of the solutions that await their verdicts.
    std::optional<Clock::time_point> away_since_;
    std::optional<pool::Client> client_;
};

}  // namespace

std::unique_ptr<JobSource> take_jobs_from_nodes(net::EventLoop& loop, const pool::ClientSettings& nodes,
                                                JobSource::OnJob on_job, JobSource::OnVerdict on_verdict,
                                                pool::Listener& listener) {
    return std::make_unique<NodeJobs>(loop, nodes, std::move(on_job), std::move(on_verdict), listener);
}

}  // namespace adit::server
