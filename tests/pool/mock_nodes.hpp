#pragma once

#include <map>
#include <mutex>

#include "cpu/verifier.hpp"
#include "net/mock_server.hpp"
#include "pool/settings.hpp"

namespace adit::pool {

enum class Chain { ravencoin, evrmore, firo, conceal, ryo, ergo, iron_fish };

/// A node on loopback with the calls, logins and quirks of the real one. It makes its own headers and hashes each
/// solution, with a cut-down table. A request that the real node would not understand fails the test.
class MockNode {
public:
    struct State {
        u64 height = 13'000;             ///< Of the block that is to be mined.
        std::map<u64, Attempt> blocks;   ///< Those that were submitted and joined the chain.
        std::vector<std::string> calls;  ///< "work", "submit", "long poll" or "facts", as they were served.
        std::string password = "hunter2";
        u64 difficulty = 4;
        size_t transactions = 4;
        size_t transaction_bytes = 100;
        u64 mempool = 0;           ///< A change makes the next template void the headers of Ravencoin and its kin.
        u64 time = 1'800'000'000;  ///< Their headers are renewed after 30 s.
        size_t other_long_polls = 0;
        bool has_waiting_transaction = false;  ///< One that no template takes.
        bool has_other_caller = false;         ///< That asks for a template before each of our requests.
        bool has_minor_calls = true;           ///< getmininginfo and waitforblockheight.
        bool is_away = false;                  ///< It hangs up on every request.
        bool is_catching_up = false;
        bool has_payee = true;
        bool serves_stranger_first = false;  ///< Each new header of Firo's is made for another caller.
        bool loses_next_answer = false;      ///< To a submission, which it takes.
        bool is_shutting_down = false;       ///< Ravencoin's stores a block, calls it inconclusive, and is soon away.
        bool discards_blocks = false;        ///< After saying yes to them.
    };

    explicit MockNode(Chain chain);
    ~MockNode();

    /// With the right login and a quick poll.
    PoolSettings pool() const;
    std::string payee() const;

    State state() const;
    void change(const std::function<void(State&)>& edit);

    /// The first solution from `nonce` on.
    std::pair<u64, Digest> solve(const Work& work, const Target& target, u64 nonce = 0x0102'0304);

    class Calls;

private:
    Chain chain_;
    Algorithm algorithm_;
    CacheStore caches_;
    cpu::Verifier verifier_{caches_};
    mutable std::mutex mutex_;
    State state_;
    std::unique_ptr<Calls> calls_;
    test::MockServer server_;
};

}  // namespace adit::pool
