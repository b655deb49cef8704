#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "algo/hasher.hpp"
#include "algo/job.hpp"
#include "net/address.hpp"

namespace adit::server {

struct Settings {
    net::Address listen{.host = "127.0.0.1", .port = 3333};  ///< Port 0 takes any free port.
    const Algorithm* algorithm = nullptr;
    u64 height = 0;                                                     ///< Of the first job.
    u64 difficulty = 1'000'000;                                         ///< The hashes that a share takes on average.
    std::chrono::milliseconds job_interval = std::chrono::seconds(15);  ///< Zero keeps the first job for ever.
    u32 jobs_per_height = 0;  ///< The height rises by one after this many jobs; with 0 it stays.
    u32 threads = 0;          ///< That recompute shares; with 0, one for each core up to 8.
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
};

struct Miner {
    u64 number = 0;  ///< Counts connections from 1.
    std::string address;
    std::string login;
    std::string dialect;
};

struct Judgement {
    Miner miner;
    Outcome outcome = Outcome::accepted;
    std::string job_id;
    u64 nonce = 0;
    std::string reason;  ///< Empty for an accepted share.
};

/// Hears from a Server, always on its network thread, so a call must return soon and must not throw. Every text is
/// safe to print, and holds no password.
class Listener {
public:
    virtual ~Listener() = default;

    virtual void on_login(const Miner& /*miner*/) {}
    virtual void on_disconnect(const Miner& /*miner*/, const std::string& /*reason*/) {}
    virtual void on_job(const Job& /*job*/) {}
    virtual void on_share(const Judgement& /*judgement*/) {}
    virtual void on_note(const std::string& /*text*/) {}
};

/// A pool that makes up its jobs and recomputes every share. One port serves every dialect of the algorithm.
/// It runs on threads of its own, and any thread may call it.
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

    /// Sends a new job at this difficulty, which must not be zero. Earlier jobs keep theirs.
    void set_difficulty(u64 difficulty);

    /// Returns at once, even while a light cache is being built. The listener hears nothing afterwards. The destructor
    /// calls it; a listener must not.
    void stop();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace adit::server
