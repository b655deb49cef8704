// Cuts, stalls and garbles the connection while the real engine mines, in every dialect that the local pool serves.

#include <filesystem>
#include <list>
#include <random>
#include <thread>

#include <malloc.h>
#include <poll.h>
#include <sys/socket.h>

#include "pool/miner.hpp"
#include "pool/rig.hpp"
#include "server/server.hpp"

namespace adit::pool {
namespace {

enum class Harm { cut, stall, garble, junk, count };

/// The next fault, for whichever relay next carries bytes.
class Saboteur {
public:
    struct Fault {
        Harm harm;
        u64 seed;
    };

    void arm(Fault fault) {
        const std::scoped_lock lock(mutex_);
        fault_ = fault;
    }
    bool is_armed() {
        const std::scoped_lock lock(mutex_);
        return fault_.has_value();
    }
    std::optional<Fault> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(fault_, std::nullopt);
    }

private:
    std::mutex mutex_;
    std::optional<Fault> fault_;
};

/// Carries one connection at a time to a server.
class Relay {
public:
    Relay(net::Address server, Saboteur& saboteur)
        : server_(std::move(server)), saboteur_(saboteur), thread_([this](const std::stop_token& stop) {
              while (!stop.stop_requested()) step();
          }) {}

    const net::Address& address() const { return port_.address(); }

private:
    void step() {
        // A stalled connection is neither read nor closed, until the miner gives it up.
        const short wanted = is_stalled_ ? POLLRDHUP : POLLIN;
        std::array<pollfd, 3> ends{{{wires_[0].descriptor(), wanted, 0},
                                    {wires_[1].descriptor(), wanted, 0},
                                    {port_.descriptor(), POLLIN, 0}}};
        if (poll(ends.data(), ends.size(), 50) <= 0) return;
        if (ends[2].revents != 0) {
            wires_ = {port_.accept(), Wire(server_)};
            is_stalled_ = false;
        } else if (is_stalled_) {
            cut();
        } else {
            carry(ends[0].revents != 0 ? 0 : 1);
        }
    }

    void carry(size_t from) {
        std::string bytes(4096, 0);
        const ssize_t got = recv(wires_[from].descriptor(), bytes.data(), bytes.size(), 0);
        if (got <= 0) {
            cut();
            return;
        }
        bytes.resize(got);
        const auto fault = saboteur_.take();
        if (fault) spoil(bytes, *fault);
        wires_[1 - from].write(bytes);
        if (fault && fault->harm == Harm::cut) cut();
        is_stalled_ = fault && fault->harm == Harm::stall;
    }

    /// One hex digit turned into another is a different job to any miner, so damage here is always damage to the JSON.
    static void spoil(std::string& bytes, const Saboteur::Fault& fault) {
        std::mt19937_64 random(fault.seed);
        const size_t at = random() % bytes.size();
        if (fault.harm == Harm::garble) {
            bytes[at] = static_cast<char>(random() % 8);
        } else if (fault.harm == Harm::junk) {
            std::string junk(random() % 4 == 0 ? 70'000 : 200, 0);
            for (char& c : junk) c = static_cast<char>(0x80 | random());
            bytes.insert(at, '\1' + junk + (random() % 2 == 0 ? "\n" : ""));
        } else {
            bytes.resize(at);
        }
    }

    void cut() {
        for (Wire& wire : wires_) wire.close();
    }

    net::Address server_;
    Saboteur& saboteur_;
    Port port_;
    std::array<Wire, 2> wires_{Wire(-1), Wire(-1)};  ///< To the miner and to the server.
    bool is_stalled_ = false;
    std::jthread thread_;
};

struct Footprint {
    i64 descriptors = entries_in("/proc/self/fd");
    i64 threads = entries_in("/proc/self/task");
    i64 heap_bytes = static_cast<i64>(mallinfo2().uordblks);

    static i64 entries_in(const char* folder) { return std::distance(std::filesystem::directory_iterator(folder), {}); }
};

/// A dialect counts once it has brought a job, which a short run's faults may deny it every time.
void mine_through_faults(int count, int least_dialects) {
    ethash::CacheStore caches;
    cpu::Verifier verifier(caches);
    server::Listener quiet;
    Saboteur saboteur;
    std::list<server::Server> servers;
    std::list<Relay> relays;
    ClientSettings settings{.timeouts = {2s, 300ms, 500ms, 300ms, 0s},
                            .retries = 1,
                            .retry_pause = 10ms,
                            .retry_pause_limit = 20ms,
                            .return_interval = 0s};
    const auto add_pool = [&](std::string_view algorithm, const std::vector<Protocol>& protocols) {
        const auto& server = servers.emplace_back(
            server::Settings{{"127.0.0.1", 0}, &find_algorithm(algorithm), 1, 2, 0s, 0, 1}, verifier, quiet);
        const Relay& relay = relays.emplace_back(server.address(), saboteur);
        for (const Protocol protocol : protocols) {
            settings.pools.push_back(test_pool(algorithm, relay.address(), protocol));
            settings.pools.back().poll_interval = 50ms;
        }
    };
    // Getwork is left out: it repeats a request whose connection is cut, which a node does not mind.
    add_pool("ethash",
             {Protocol::eth_proxy, Protocol::stratum, Protocol::ethereum_stratum1, Protocol::ethereum_stratum2});
    add_pool("kawpow", {Protocol::kawpow});
    add_pool("cn/upx2", {Protocol::cryptonote});

    Miner miner(settings, caches);
    // The pools do the counting, since on a busy machine a verdict may miss the short deadline above.
    const auto credited = [&] {
        u64 shares = 0;
        for (const server::Server& server : servers) shares += server.counts().accepted;
        return shares;
    };
    const auto mines_on = [&] {
        // New jobs, also because a fault may have cost the miner the last one.
        for (server::Server& server : servers) server.set_difficulty(2);
        const u64 before = credited();
        return eventually([&] { return credited() > before; });
    };
    std::mt19937_64 random(1);
    Footprint early;
    for (int fault = 0; fault < count; ++fault) {
        // Without the wait, a fault falls on the login that the last one made necessary.
        if (fault == 0 || fault == count / 4 || random() % 3 == 0) {
            ASSERT_TRUE(mines_on()) << "before fault " << fault;
        }
        if (fault == count / 4) early = Footprint();
        saboteur.arm({static_cast<Harm>(random() % static_cast<int>(Harm::count)), random()});
        ASSERT_TRUE(eventually([&] { return !saboteur.is_armed(); })) << "no traffic after fault " << fault;
    }
    ASSERT_TRUE(mines_on());

    // The early count may have fallen between two connections. One has a socket at the miner, two at the relay and one
    // at the pool; a leak at any one kind of fault would leave several times as many.
    constexpr i64 connection_descriptors = 4;
    Footprint late;
    EXPECT_TRUE(eventually([&] {
        late = Footprint();
        return late.descriptors <= early.descriptors + connection_descriptors && late.threads <= early.threads &&
               late.heap_bytes < early.heap_bytes + 400'000;
    }));
    const std::string report =
        fmt::format("{} dialects, {} shares, {} failures; descriptors {} to {}, threads {} to {}, heap {} to {} bytes",
                    std::popcount(miner.protocols.load()), credited(), miner.failures.load(), early.descriptors,
                    late.descriptors, early.threads, late.threads, early.heap_bytes, late.heap_bytes);
    fmt::print("{}\n", report);
    EXPECT_GE(std::popcount(miner.protocols.load()), least_dialects);
    for (const server::Server& server : servers) EXPECT_EQ(server.counts().invalid + server.counts().duplicate, 0U);
}

TEST(Faults, FortyLeaveNoBadShareAndNoGrowth) {
    mine_through_faults(40, 2);
}

TEST(Faults, SlowTwoHundredLeaveNoBadShareAndNoGrowth) {
    mine_through_faults(200, 5);
}

}  // namespace
}  // namespace adit::pool
