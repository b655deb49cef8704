// Replays the files in transcripts/. Their first line names the dialect, and then
//   <  is what the server says, and !  what the miner does;
//   >  is what the dialect must send, and =  any other event that must come of it. There * stands for any text.
// Every share is hashed and must meet its job's target, so a misread member cannot pass.

#include <fstream>

#include <fmt/core.h>
#include <fnmatch.h>

#include "cpu/verifier.hpp"
#include "pool/conversation.hpp"

namespace adit::pool {
namespace {

struct TranscriptLine {
    std::string operator()(const event::Send& send) const {
        return "> " + send.path + (send.path.empty() || send.body.empty() ? "" : " ") + send.body;
    }
    std::string operator()(const event::Authorised&) const { return "= authorised"; }
    std::string operator()(const event::JobRefused& refusal) const { return "= bad job " + refusal.reason; }
    std::string operator()(const event::Paused&) const { return "= paused"; }
    std::string operator()(const event::Answer& a) const {
        if (a.is_block) return "= in the chain";
        return a.accepted ? "= accepted" : "= refused " + a.reason;
    }
    std::string operator()(const event::Polled& poll) const { return "= polled" + poll.error; }
    std::string operator()(const event::Note& note) const { return "= note " + note.text; }
    std::string operator()(const event::Redirect& redirect) const { return "= redirect " + redirect.address.text(); }
    std::string operator()(const event::Hangup& hangup) const { return "= hang-up " + hangup.reason; }
    std::string operator()(const Ticket& ticket) const {
        const Job& job = *ticket.job;
        const std::string label = job.work.table.label();
        const std::string epoch = label.empty() ? "" : " " + label;
        return fmt::format("= job {} {}{} target {:016x} nonces {:x}/{}{}{}", job.id, job.work.algorithm->name, epoch,
                           job.target.top64(), job.nonces.prefix, job.nonces.free_bits, job.clean ? " clean" : "",
                           ticket.payee.empty() ? "" : " paying " + ticket.payee);
    }
};

class Replay {
public:
    Replay(Protocol protocol, const PoolSettings& pool, Hasher& hasher)
        : dialect_(make_dialect(protocol, pool, "miner/1.0.0")), hasher_(hasher) {
        take(dialect_->open());
    }

    void play(const std::string& line) {
        if (line.starts_with('>') || line.starts_with('=')) {
            expect(line);
            return;
        }
        EXPECT_THAT(due_, IsEmpty()) << "before " << line;
        const std::string last_word = line.substr(line.rfind(' ') + 1);
        if (line.starts_with('<')) take(dialect_->receive(line.substr(2)));
        if (line.starts_with("! heartbeat")) take(dialect_->heartbeat());
        if (line.starts_with("! hashrate")) take(dialect_->report_hashrate(std::stoull(last_word)));
        if (line.starts_with("! inquire")) take(dialect_->inquire(share_));
        if (line.starts_with("! share")) submit(parse_hex_number(last_word, "the nonce"));
    }

    const std::deque<std::string>& due() const { return due_; }

private:
    void take(const Events& events) {
        for (const Event& event : events) {
            due_.push_back(std::visit(TranscriptLine(), event));
            if (const auto* ticket = std::get_if<Ticket>(&event)) ticket_ = *ticket;
        }
    }

    void expect(const std::string& line) {
        ASSERT_FALSE(due_.empty()) << "missing: " << line;
        std::string pattern;
        for (const char c : line) pattern += c == '[' ? "\\[" : std::string(1, c);
        EXPECT_EQ(fnmatch(pattern.c_str(), due_.front().c_str(), 0), 0) << due_.front() << "\nis not\n" << line;
        due_.pop_front();
    }

    void submit(u64 nonce) {
        const Job& job = *ticket_.job;
        const Digest digest = hasher_.hash(job.work, nonce, {});
        EXPECT_TRUE(job.nonces.contains(nonce));
        EXPECT_TRUE(job.work.algorithm->meets(digest.hash, job.target));
        share_ = {ticket_.job, nonce, digest};
        take(dialect_->submit(1, ticket_, share_));
    }

    std::unique_ptr<Dialect> dialect_;
    Hasher& hasher_;
    Ticket ticket_;
    Share share_;
    std::deque<std::string> due_;
};

void replay(const std::string& name, Protocol protocol, std::string_view algorithm, const std::string& user) {
    SCOPED_TRACE(name);
    static CacheStore caches;
    cpu::Verifier verifier(caches);
    PoolSettings pool = test_pool(algorithm);
    pool.user = user;
    Replay player(protocol, pool, verifier);

    std::ifstream file(ADIT_TRANSCRIPTS "/" + name + ".txt");
    std::string line;
    std::getline(file, line);
    ASSERT_EQ(line, fmt::format("# {}", protocol_name(protocol)));
    while (std::getline(file, line)) player.play(line);
    EXPECT_THAT(player.due(), IsEmpty());
}

// One test, so that they share a light cache.
TEST(Transcript, TheFiveDialectsOfEthash) {
    const std::string user = "0x" + std::string(40, '1');
    replay("eth-proxy", Protocol::eth_proxy, "ethash", user);
    replay("stratum", Protocol::stratum, "ethash", user);
    replay("ethereum-stratum-1", Protocol::ethereum_stratum1, "ethash", user);
    replay("ethereum-stratum-2", Protocol::ethereum_stratum2, "ethash", user);
    replay("getwork", Protocol::getwork, "ethash", user);
}

TEST(Transcript, Kawpow) {
    replay("kawpow", Protocol::kawpow, "kawpow", "RMadeUpWalletForExamples1111111111");
    // The replies are those of Raven Core 4.6.1 on its regtest.
    replay("ravencoin-node", Protocol::ravencoin_node, "kawpow", "mfcHP2WMCVLsVZA8yrovmhMgxNFW9r98xw");
    // Here it restarts before the first solution, whose block has two transactions.
    replay("ravencoin-restart", Protocol::ravencoin_node, "kawpow", "mfcHP2WMCVLsVZA8yrovmhMgxNFW9r98xw");
}

TEST(Transcript, SlowFiro) {
    replay("firo", Protocol::kawpow, "firopow", "aMadeUpWallet");
}

TEST(Transcript, Zano) {
    replay("zano", Protocol::eth_proxy, "progpowz", "ZxMadeUpWallet");
}

TEST(Transcript, IronFishAndKarlsen) {
    replay("iron-fish", Protocol::iron_fish, "fishhash",
           "abababababababababababababababababababababababababababababababab");
    replay("karlsen", Protocol::karlsen, "karlsenhashv2", "karlsen:qmadeup");
}

TEST(Transcript, Ergo) {
    replay("ergo", Protocol::ergo, "autolykos2", "9MadeUpWallet");
}

TEST(Transcript, Conflux) {
    replay("conflux", Protocol::conflux, "octopus", "cfx:aamadeup");
}

TEST(Transcript, Cryptonote) {
    replay("cryptonote", Protocol::cryptonote, "cn/0", "MadeUpWallet");
}

TEST(Transcript, Daemon) {
    replay("daemon", Protocol::daemon, "monero", std::string(testnet_address));
}

}  // namespace
}  // namespace adit::pool
