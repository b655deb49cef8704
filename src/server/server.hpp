#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "algo/hasher.hpp"
#include "net/tls_identity.hpp"
#include "pool/client.hpp"

namespace adit::server {

using Seconds = std::chrono::duration<double>;

struct Settings {
    net::Address listen{.host = "127.0.0.1", .port = 3333};  ///< Port 0 takes any free port.
    const Algorithm* algorithm = nullptr;  ///< A node's jobs may be of a sibling, where its block version says so.
    u64 height = 0;                        ///< Of the first made-up job.
    u64 difficulty = 1'000'000;            ///< The hashes that a share takes on average, at least to begin with.
    std::chrono::milliseconds job_interval = std::chrono::seconds(15);  ///< Zero keeps the first job for ever.
    u32 jobs_per_height = 0;  ///< The height rises by one after this many jobs; with 0 it stays.
    u32 threads = 0;          ///< That recompute shares; with 0, one for each core up to 8.

    std::optional<pool::ClientSettings> nodes;  ///< With these no job is made up.
    Seconds share_interval{};  ///< Each miner's difficulty moves to give it a share this often. With zero it stays.
    std::string password;      ///< If there is one, a miner gets no work without it.
    std::optional<net::TlsIdentity> tls;
};

enum class Outcome {
    accepted,
    stale,    ///< Right, but for a job that had been replaced. The miner is told "accepted" for the last few jobs.
    invalid,  ///< Malformed, above the target, or with a wrong mix or hash.
    duplicate,
};

struct Counts {
    u64 accepted = 0;
    u64 stale = 0;
    u64 invalid = 0;
    u64 duplicate = 0;

    void add(Outcome outcome);
};

struct Miner {
    u64 number = 0;  ///< Counts connections from 1.
    net::Address address;
    std::string login;    ///< With the worker's name.
    std::string dialect;  ///< Empty until it has logged in.
};

/// The miners with one login on one machine, whichever connections they have had.
struct Worker {
    std::string name;
    std::string host;
    std::string dialect;
    size_t connections = 0;
    u64 difficulty = 0;
    double hashes_per_second = 0;  ///< By its shares, mostly those of the last ten minutes.
    Counts shares;
    u64 blocks = 0;
    std::optional<Seconds> since_last_share;
};

struct Judgement {
    Miner miner;
    Outcome outcome = Outcome::accepted;
    std::string job_id;
    u64 nonce = 0;
    std::string reason;  ///< Empty for an accepted share.
};

/// Hears from a Server, always on its network thread, so a call must return soon and must not throw. Every text but a
/// Job's id is safe to print, and holds no password. What the client of the nodes tells is passed on.
class Listener : public pool::Listener {
public:
    void on_job(const JobPtr& /*job*/) override {}
    void on_work_lost() override {}

    virtual void on_login(const Miner& /*miner*/) {}
    virtual void on_disconnect(const Miner& /*miner*/, const std::string& /*reason*/) {}
    virtual void on_share(const Judgement& /*judgement*/) {}
    /// In place of on_verdict(): what became of a share that went on to a node.
    virtual void on_solution(const Miner& /*finder*/, const pool::Verdict& /*verdict*/) {}
};

/// A pool that recomputes every share. It makes up its jobs, or as a bridge takes them from a node and gives that the
/// blocks. One port serves every dialect of the algorithm. It runs on threads of its own, and any thread may call it.
class Server {
public:
    /// Listens at once. `hasher` and `listener` outlive the server. Throws an InputError for settings that are not
    /// valid, and an Error if the address cannot be had.
    Server(const Settings& settings, Hasher& hasher, Listener& listener);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// With the port that was taken.
    net::Address address() const;

    Counts counts() const;

    /// By name. One that has left stays for an hour.
    std::vector<Worker> workers() const;

    /// Makes up a new job at this difficulty, which must not be zero. Earlier jobs keep theirs.
    void set_difficulty(u64 difficulty);

    /// Waits only for the verdict on a block, and not for a light cache that is being built. The listener hears nothing
    /// afterwards. The destructor calls it; a listener must not.
    void stop();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace adit::server
