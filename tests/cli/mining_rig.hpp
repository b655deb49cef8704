#pragma once

#include <atomic>

#include "api/client.hpp"
#include "support/program.hpp"

namespace adit::test {

/// A port that was free a moment ago.
inline net::Address free_address() {
    return Port().address();
}

/// The real adit on the CPU, and a CryptoNote pool that has a message for it and accepts every share.
class MiningRig {
public:
    explicit MiningRig(const std::string& flags, const std::string& message = "welcome")
        : program_(fmt::format("-a cn-pico -o {} -u W.rig:user-secret -p pool-secret --cpu -t 1 --seconds 600 {}",
                               port_.address().text(), flags)),
          wire_(port_.accept()) {
        wire_.reply(
            wire_.expect("login"),
            fmt::format(R"({{"id":"1","status":"OK","job":{{"blob":"0707{}","job_id":"1","target":"ffffff03"}}}})",
                        std::string(148, '0')));
        wire_.say(serialize(boost::json::object{
            {"id", 99}, {"method", "client.show_message"}, {"params", boost::json::array{message}}}));
        pool_ = std::jthread([this] { accept_shares(); });
    }
    MiningRig(const MiningRig&) = delete;
    MiningRig& operator=(const MiningRig&) = delete;
    ~MiningRig() { shutdown(wire_.descriptor(), SHUT_RDWR); }

    const Program& program() const { return program_; }
    const net::Address& pool_address() const { return port_.address(); }

    /// Where the log says that the dashboard is.
    net::Address http() const {
        if (!program_.shows("http://")) throw Error("the log names no dashboard");
        const std::string log = program_.output();
        const size_t start = log.find("http://") + 7;
        return net::parse_address(log.substr(start, log.find(' ', start) - start));
    }

    /// Whether the pool gets this many more shares.
    bool finds_shares(u64 count) const {
        const u64 wanted = shares_ + count;
        return eventually([&] { return shares_ >= wanted; });
    }

    std::atomic<bool> refuses = false;  ///< The pool, from now on.

private:
    void accept_shares() {
        try {
            while (true) {
                const boost::json::value request = wire_.hear();
                if (!request.as_object().contains("method")) continue;
                if (refuses)
                    wire_.say(serialize(
                        boost::json::object{{"id", request.at("id")}, {"error", "Bad share of W.rig:user-secret"}}));
                else
                    wire_.reply(request, R"({"status":"OK"})");
                ++shares_;
            }
        } catch (const Error&) {
            return;  // The test is over, or it will miss the shares.
        }
    }

    Port port_;
    Program program_;
    Wire wire_;
    std::atomic<u64> shares_ = 0;
    std::jthread pool_;
};

}  // namespace adit::test
