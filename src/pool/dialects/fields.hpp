#pragma once

// Values that several dialects read or write in the same way. The readers throw InputError.

#include <utility>

#include "algo/job.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "net/json.hpp"
#include "pool/settings.hpp"

namespace adit::pool {

/// Whether a refusal says that the share came too late.
bool calls_stale(std::string_view reason);

/// A string, or a number as its digits.
std::string read_job_id(net::Field id);

/// A hash, or nothing if the field holds none.
std::optional<Hash256> hash_in(net::Field field);

/// An extranonce of up to 15 hex digits, as the top of the nonce. Null is none.
NonceSpace read_extranonce(net::Field extranonce);

/// The digits of a share's nonce that follow the extranonce.
std::string nonce_tail(const Share& share);

/// All 16 digits, with 0x.
std::string whole_nonce(const Share& share);

/// The whole nonce, the header hash and the mix, each with 0x.
boost::json::array proof_of(const Share& share);

/// For the refusal of a login at a pool that takes the worker apart: how to give it, if it is in the user's name.
std::string worker_advice(const PoolSettings& pool);

/// The top-level `worker` of a request, if there is a worker.
boost::json::object worker_member(const PoolSettings& pool);

/// The parameters of eth_submitHashrate.
boost::json::array hashrate_report(u64 hashes_per_second);

std::string random_hex(size_t bytes);

/// A value that a pool sets for its later jobs. After a bad one those jobs are refused, since the pool would refuse
/// their shares, until a good one comes.
template <class T>
class Term {
public:
    explicit Term(T initial = {}) : value_(std::move(initial)) {}

    /// Gives true for the first value, which a handshake may bring after the job that it is for.
    template <class Reader>
    bool set(const Reader& read) {
        try {
            value_ = read();
            error_.clear();
        } catch (const InputError& error) {
            error_ = error.what();
        }
        return !std::exchange(is_set_, true);
    }

    bool is_set() const { return is_set_; }

    const T& get() const {
        if (!error_.empty()) throw InputError("{}", error_);
        return value_;
    }

private:
    T value_;
    std::string error_;
    bool is_set_ = false;
};

}  // namespace adit::pool
