// Cuts, stalls and garbles the connections while the real engine mines, in every dialect.

#include <filesystem>
#include <random>
#include <set>

#include <malloc.h>

#include "net/mock_server.hpp"
#include "pool/miner.hpp"
#include "pool/relay.hpp"
#include "pool/rig.hpp"
#include "server/server.hpp"
#include "support/fake_clock.hpp"
#include "support/works.hpp"

namespace adit::pool {
namespace {

using test::Harm;
using test::MockServer;

constexpr u64 easy = 8;
constexpr u64 out_of_reach = u64{1} << 40;

/// What the miner mines for: it recomputes every share.
class Judging {
public:
    virtual ~Judging() = default;
    virtual net::Address address() const = 0;
    virtual server::Counts counts() const = 0;
    /// Brings a new job.
    virtual void set_difficulty(u64 difficulty) = 0;
};

class LocalPool final : public Judging {
public:
    LocalPool(const Algorithm& algorithm, Hasher& hasher)
        : server_({{"127.0.0.1", 0}, &algorithm, 1, out_of_reach, 0s, 0, 1}, hasher, quiet_) {}

    net::Address address() const override { return server_.address(); }
    server::Counts counts() const override { return server_.counts(); }
    void set_difficulty(u64 difficulty) override { server_.set_difficulty(difficulty); }

private:
    server::Listener quiet_;
    server::Server server_;
};

/// A CryptoNote daemon whose block is its own hashing blob. Each template is another, as with a real extra nonce.
class MockDaemon final : public Judging {
public:
    MockDaemon(const Algorithm& algorithm, Hasher& hasher) : algorithm_(algorithm), hasher_(hasher) {}

    net::Address address() const override { return server_.address(); }

    server::Counts counts() const override {
        const std::scoped_lock lock(mutex_);
        return counts_;
    }

    void set_difficulty(u64 difficulty) override {
        const std::scoped_lock lock(mutex_);
        difficulty_ = difficulty;
        ++height_;
    }

private:
    std::string answer(Field request) {
        const std::scoped_lock lock(mutex_);
        const std::string_view method = request["method"].text();
        if (request->is_null()) return fmt::format(R"({{"height":{0},"hash":"{0:064x}"}})", height_);
        if (method == "submitblock") return test::reply_to(request, judge(request["params"][0].text("the block")));
        if (method != "getblocktemplate") return test::reply_to(request, R"("error":{"message":"Method not found"})");
        const std::string blob = fmt::format("01108080808006{:064x}00000000{:064x}01", height_, ++templates_);
        return test::reply_to(
            request,
            fmt::format(
                R"("result":{{"blockhashing_blob":"{0}","blocktemplate_blob":"{0}","height":{1},"difficulty":{2}}})",
                blob, height_, difficulty_));
    }

    std::string judge(std::string_view block) {
        const Digest digest = hasher_.hash(Work::from_blob(algorithm_, parse_hex(block, "the block"), 0), 0, {});
        const bool is_good = algorithm_.target_for(easy).is_met_by(digest.hash, algorithm_.hash_order());
        const bool is_new = seen_.insert(load<u64>(digest.hash.data())).second;
        // A block that had no answer is sent again.
        if (is_new) ++(is_good ? counts_.accepted : counts_.invalid);
        return is_good ? R"("result":{"status":"OK"})" : R"("error":{"message":"Block not accepted"})";
    }

    const Algorithm& algorithm_;
    Hasher& hasher_;
    mutable std::mutex mutex_;
    u64 difficulty_ = out_of_reach;
    u64 height_ = 1;
    u64 templates_ = 0;
    std::set<u64> seen_;
    server::Counts counts_;
    MockServer server_{MockServer::Speaks::http,
                       [this](MockServer::Client& client, Field request) { client.respond(answer(request)); }};
};

struct Footprint {
    i64 descriptors = entries_in("/proc/self/fd");
    i64 threads = entries_in("/proc/self/task");
    i64 heap_bytes = static_cast<i64>(mallinfo2().uordblks);

    static i64 entries_in(const char* folder) { return std::distance(std::filesystem::directory_iterator(folder), {}); }
};

void mine_through_faults(const Algorithm& algorithm, Protocol protocol, int count, CacheStore& caches) {
    SCOPED_TRACE(protocol_name(protocol));
    cpu::Verifier verifier(caches);
    std::unique_ptr<Judging> pool;
    if (protocol == Protocol::daemon)
        pool = std::make_unique<MockDaemon>(algorithm, verifier);
    else
        pool = std::make_unique<LocalPool>(algorithm, verifier);
    test::Relay relay(pool->address());
    ClientSettings settings{.pools = {test_pool(algorithm.name, relay.address(), protocol)},
                            .timeouts = {2s, 2s, 300ms, 0s},
                            .retry_pause = 10ms,
                            .retry_pause_limit = 20ms};
    settings.pools[0].algorithm = algorithm;
    settings.pools[0].poll_interval = 50ms;
    Miner miner(settings, caches);
    // With no share in reach there is just one connection. The least count is exact, as others are open only briefly.
    ASSERT_TRUE(eventually([&] { return miner.protocols != 0; }));
    i64 descriptors = Footprint().descriptors;
    ASSERT_TRUE(eventually([&, looks = 0]() mutable {
        descriptors = std::min(descriptors, Footprint().descriptors);
        return ++looks == 50;
    }));

    // The pool does the counting, since on a busy machine a verdict may miss the short deadline above.
    const auto mines_on = [&] {
        pool->set_difficulty(easy);
        const u64 before = pool->counts().accepted;
        return eventually([&] { return pool->counts().accepted > before; });
    };
    std::mt19937_64 random(static_cast<u64>(protocol));
    Footprint early;
    for (int fault = 0; fault < count; ++fault) {
        // Without the wait, a fault falls on the login that the last one made necessary.
        if (fault <= 1 || random() % 3 == 0) {
            ASSERT_TRUE(mines_on()) << "before fault " << fault;
        }
        if (fault == 1) early = Footprint();
        relay.arm({static_cast<Harm>(fault % static_cast<int>(Harm::count)), random()});
        ASSERT_TRUE(eventually([&] { return !relay.is_armed(); })) << "no traffic after fault " << fault;
    }
    ASSERT_TRUE(mines_on());

    pool->set_difficulty(out_of_reach);
    Footprint late;
    EXPECT_TRUE(eventually([&] {
        late = Footprint();
        return late.descriptors == descriptors && late.threads <= early.threads &&
               late.heap_bytes < early.heap_bytes + 400'000;
    })) << fmt::format("descriptors {} to {}, threads {} to {}, heap {} to {} bytes", descriptors, late.descriptors,
                       early.threads, late.threads, early.heap_bytes, late.heap_bytes);
    EXPECT_NE(miner.protocols & 1U << static_cast<int>(protocol), 0U);
    EXPECT_EQ(pool->counts().invalid + pool->counts().duplicate, 0U);
}

void mine_through_faults(int count_in_each) {
    CacheStore caches;
    for (const Protocol protocol : {Protocol::eth_proxy, Protocol::stratum, Protocol::ethereum_stratum1,
                                    Protocol::ethereum_stratum2, Protocol::getwork})
        mine_through_faults(find_algorithm("ethash"), protocol, count_in_each, caches);
    mine_through_faults(find_algorithm("kawpow"), Protocol::kawpow, count_in_each, caches);
    for (const Protocol protocol : {Protocol::cryptonote, Protocol::daemon})
        mine_through_faults(find_algorithm("cn/upx2"), protocol, count_in_each, caches);
}

void mine_other_chains_through_faults(int count_in_each) {
    CacheStore caches;
    for (const char* name : {"progpowz", "fishhash", "karlsenhashv2", "autolykos2", "octopus"})
        mine_through_faults(test::small_variant(find_algorithm(name)), settled_protocol(test_pool(name)), count_in_each,
                            caches);
}

TEST(Faults, EightInEachDialectLeaveNoBadShareAndNoGrowth) {
    mine_through_faults(8);
}

TEST(Faults, AlsoInTheDialectsOfZanoIronFishKarlsenErgoAndConflux) {
    mine_other_chains_through_faults(8);
}

TEST(Faults, SlowFortyInEachDialectLeaveNoBadShareAndNoGrowth) {
    mine_through_faults(40);
    mine_other_chains_through_faults(40);
}

/// A CryptoNote pool that pays for no fresh work. Each connection misbehaves in a way of its own.
class BadPool {
public:
    enum class Login { good, silent, refused, garbled, redirected, count };
    enum class Jobs { fresh, stuck, none, bad, one_then_hang_up, count };
    enum class Shares { refused, called_stale, ignored, hung_up_on, logged_out, count };

    static constexpr u64 plain_seeds = 13;

    explicit BadPool(u64 seed) : seed_(seed) {}

    const net::Address& address() const { return server_.address(); }

private:
    /// The lowest seeds are the plain cases, each the same on every connection.
    template <class Way>
    Way way_of(const MockServer::Client& client, u64 first_plain_seed) const {
        constexpr auto count = static_cast<u64>(Way::count);
        if (seed_ >= plain_seeds)
            return Way(std::mt19937_64(seed_ * 1000 + client.number * 20 + first_plain_seed)() % (count + 2) % count);
        return Way(seed_ - first_plain_seed < count ? seed_ - first_plain_seed : 0);
    }

    void serve(MockServer::Client& client, Field request) {
        const auto jobs = way_of<Jobs>(client, 4);
        if (request["method"].text() == "login") {
            log_in(client, request, jobs);
            return;
        }
        const auto shares = way_of<Shares>(client, 8);
        if (seed_ < plain_seeds && jobs == Jobs::stuck) {
            client.say(test::reply_to(request, R"("result":true)"));
        } else if (shares == Shares::hung_up_on) {
            client.hang_up();
        } else if (shares != Shares::ignored) {
            const std::array errors{"Low difficulty share", "Block expired", "", "", "Unauthenticated"};
            client.say(test::reply_to(request, fmt::format(R"("error":"{}")", errors.at(static_cast<size_t>(shares)))));
        }
    }

    void log_in(MockServer::Client& client, Field request, Jobs jobs) {
        const auto login = way_of<Login>(client, 0);
        if (login == Login::refused) client.say(test::reply_to(request, R"("error":"Invalid address")"));
        if (login == Login::garbled) client.say(R"({"id":1,"res)");
        if (login == Login::redirected) client.say(says::call("client.reconnect", R"(["",null,60])"));
        if (login != Login::good) return;
        client.say(test::reply_to(request, R"("result":)" + says::cryptonote_login()));
        if (jobs == Jobs::none) return;
        const auto send_job = [this, &client, jobs] {
            client.say(says::cryptonote_job(
                0,
                fmt::format(R"("blob":"07078080808006{:064x}00000000{:064x}01","job_id":"{}","target":"{}")",
                            jobs == Jobs::stuck ? 0 : jobs_, 0, jobs_, jobs == Jobs::bad ? "00000000" : "ffffff1f")));
            ++jobs_;
        };
        send_job();
        client.every(100ms, send_job);
        if (jobs == Jobs::one_then_hang_up) client.hang_up();
    }

    u64 seed_;
    u64 jobs_ = 1;
    MockServer server_{MockServer::Speaks::lines,
                       [this](MockServer::Client& client, Field request) { serve(client, request); }};
};

void expect_backup_is_credited(u64 first_seed, u64 end_seed) {
    const Timeouts timeouts{.connect = 2s, .probe = 2s, .response = 400ms, .job = 1500ms};
    const Duration stated_time = timeouts.job + 15 * timeouts.response;  // As the manual has it.
    CacheStore caches;
    cpu::Verifier verifier(caches);
    server::Listener quiet;
    for (u64 seed = first_seed; seed < end_seed; ++seed) {
        test::FakeClock clock;
        const BadPool first(seed);
        const server::Server backup({{"127.0.0.1", 0}, &find_algorithm("cn/upx2"), 1, easy, 500ms, 0, 1}, verifier,
                                    quiet);
        const Miner miner({.pools = {test_pool("cn/upx2", first.address()), test_pool("cn/upx2", backup.address())},
                           .timeouts = timeouts,
                           .retry_pause = 40ms},
                          caches);
        const auto is_credited = [&] { return miner.keeps_up() && backup.counts().accepted > 0; };
        ASSERT_TRUE(clock.runs_until(10ms, is_credited)) << "seed " << seed;
        EXPECT_LT(clock.elapsed(), stated_time) << "seed " << seed;
    }
}

TEST(Faults, WhateverTheFirstPoolDoesTheBackupIsCreditedInTheStatedTime) {
    expect_backup_is_credited(0, BadPool::plain_seeds + 3);
}

TEST(Faults, SlowAlsoIfItDoesSomethingElseOnEachConnection) {
    expect_backup_is_credited(100, 130);
}

}  // namespace
}  // namespace adit::pool
