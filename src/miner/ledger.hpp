#pragma once

#include <array>
#include <deque>
#include <map>
#include <mutex>

#include "engine/device.hpp"
#include "engine/meter.hpp"
#include "pool/client.hpp"

namespace adit::miner {

using engine::Seconds;
using engine::Time;

/// Shares come by chance, so their rate needs a long window. This is the longest of XMRig's.
inline constexpr Seconds credit_window{900};

/// What became of shares.
struct ShareCounts {
    u64 accepted = 0;
    u64 refused = 0;             ///< Not counting stale ones.
    u64 stale = 0;               ///< Of a job that had been replaced, whether accepted, refused or not sent.
    u64 unanswered = 0;          ///< They may have been credited.
    u64 dropped = 0;             ///< Not sent, though their job was current.
    u64 rejected = 0;            ///< Refused, stale or not, which is how other miners count.
    u64 blocks = 0;              ///< Of the accepted ones, those that a node has shown in its chain.
    double accepted_hashes = 0;  ///< The sum of the accepted shares' difficulties.
    std::optional<Time> last_accepted;
    std::optional<double> credited_rate;  ///< Of accepted hashes, over `credit_window`. Only a PoolStatus has it.

    void add(const pool::Verdict& verdict);
};

/// Something that a pool said or did.
struct PoolMessage {
    Time time;
    bool is_warning = false;
    std::string text;
};

/// How things stand with the pools, at one moment. No text in it holds a password.
struct PoolStatus {
    pool::PoolInUse pool;  ///< While there is no connection, only the index and address of the pool being tried.
    std::optional<Time> connected_since;
    JobPtr job;  ///< The latest, which stays when the connection goes.
    bool has_work = false;
    std::string doubt;  ///< Why no pool is known to pay for work now. Empty if one is.

    u64 jobs = 0;
    u64 failures = 0;
    u64 switches = 0;  ///< From one pool to another.
    u64 epoch_changes = 0;

    ShareCounts shares;
    std::map<size_t, ShareCounts> shares_by_device;
    std::optional<Seconds> latency;    ///< Of the latest verdict.
    std::array<double, 10> best{};     ///< The highest difficulties that accepted shares reached, highest first.
    std::deque<PoolMessage> messages;  ///< The latest few, newest first.
};

/// Why the rig's work is not being credited. Empty while it is.
std::string why_uncredited(const PoolStatus& pool, std::span<const engine::DeviceStatus> devices);

/// The time that a block takes on average at this rate. Nothing unless a node is mined.
std::optional<Seconds> time_to_block(const PoolStatus& pool, std::optional<double> hashes_per_second);

/// That time and the blocks found, for the end of a status line. Empty where there is no such time.
std::string blocks_text(const PoolStatus& pool, std::optional<double> hashes_per_second);

/// The ledger of shares. It keeps what a pool client tells, in bounded memory, for other threads to read.
class Ledger final : public pool::Listener {
public:
    static constexpr size_t max_messages = 12;

    PoolStatus status() const;

    /// The status's counts alone, which are cheap enough to ask for at every share.
    ShareCounts shares() const;

    void on_connecting(size_t index, const net::Address& address) override;
    void on_connected(const pool::PoolInUse& pool) override;
    void on_failure(const pool::Failure& failure) override;
    void on_job(const JobPtr& job) override;
    void on_work_lost() override;
    void on_verdict(const pool::Verdict& verdict) override;
    void on_doubt(const std::string& cause) override;
    void on_note(pool::Severity severity, const std::string& text) override;

private:
    void add_message(bool is_warning, std::string text);

    mutable std::mutex mutex_;
    PoolStatus status_;
    std::optional<size_t> last_mined_;  ///< A pool's index.
    std::string last_trouble_;          ///< Since the last job.
    Time mining_since_;                 ///< This algorithm, whose hashes are not another's.
    std::map<size_t, engine::Meter> credit_by_device_;
};

}  // namespace adit::miner
