#pragma once

#include "net/event_loop.hpp"
#include "server/server.hpp"

namespace adit::server {

/// Where a server's jobs come from, and its blocks go. Unless a function says otherwise, it is for the loop's thread.
class JobSource {
public:
    using OnJob = std::function<void(const JobPtr& job)>;
    using OnVerdict = std::function<void(const Miner& finder, const pool::Verdict& verdict)>;

    virtual ~JobSource() = default;

    /// Once, before the loop starts. Throws InputError for nodes that cannot work.
    virtual void start() = 0;

    /// Gives another job now. Returns false if that is not in its power.
    virtual bool renew() { return false; }

    /// Takes a share that meets its job's own target. Any thread may call it.
    virtual void submit(const Share& /*share*/, const Miner& /*finder*/) {}

    /// Why work on the last job has become worthless, so that miners had better go elsewhere. Mostly empty.
    virtual std::string why_worthless() const { return {}; }

    /// From another thread, while the loop still runs.
    virtual void stop() {}
};

// The arguments of both outlive the source.

/// Throws InputError if the settings allow no job.
std::unique_ptr<JobSource> make_up_jobs(net::EventLoop& loop, const Settings& settings, JobSource::OnJob on_job);

/// All but the jobs and the verdicts goes straight to `listener`.
std::unique_ptr<JobSource> take_jobs_from_nodes(net::EventLoop& loop, const pool::ClientSettings& nodes,
                                                JobSource::OnJob on_job, JobSource::OnVerdict on_verdict,
                                                pool::Listener& listener);

}  // namespace adit::server
