#pragma once

#include <list>
#include <mutex>
#include <optional>
#include <thread>

#include "net/wire.hpp"

namespace adit::test {

enum class Harm { cut, stall, garble, junk, count };

/// Carries connections to a server, and harms them when it is told to.
class Relay {
public:
    struct Fault {
        Harm harm;
        u64 seed;
    };

    explicit Relay(net::Address server);

    const net::Address& address() const { return port_.address(); }

    /// The fault falls on the next bytes that pass, either way.
    void arm(Fault fault);
    bool is_armed();

private:
    struct Pair {
        std::array<Wire, 2> wires;  ///< To the miner and to the server.
        bool is_stalled = false;    ///< It is neither read nor closed, until an end gives it up.
    };

    void step();
    /// Gives whether the pair is still open.
    bool carry(Pair& pair, size_t from);

    net::Address server_;
    Port port_;
    std::list<Pair> pairs_;
    std::mutex mutex_;
    std::optional<Fault> fault_;
    std::jthread thread_;
};

}  // namespace adit::test
