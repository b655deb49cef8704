// An Ethash node's own calls: getwork over HTTP, and eth-proxy, which is the same over TCP with a login and pushes.
// Zano's pools and node speak eth-proxy too.

#include <map>

#include "pool/dialects/factories.hpp"
#include "pool/dialects/fields.hpp"

namespace adit::pool {
namespace {

std::optional<u64> read_quantity(Field field) {
    try {
        return field->is_number() ? field.number() : parse_hex_number(field.text(), "");
    } catch (const InputError&) {
        return std::nullopt;
    }
}

class NodeCalls : public Dialect {
public:
    NodeCalls(const PoolSettings& pool, const std::string& agent)
        : Dialect(pool, agent, {.has_version = true, .path = pool.path}) {}

protected:
    virtual json::object more_members() const { return {}; }

    void on_open() override {
        authorise();
        NodeCalls::on_heartbeat();
    }

    void on_heartbeat() override {
        call("eth_getWork", json::array());
        poll_id_ = last_request_id();
    }

    /// Whether the message stands where a job would.
    bool is_push_or_poll(Field message) const {
        return message["id"].number().value_or(0) == 0 || message["id"].number() == poll_id_;
    }

    void on_submit(u64 number, const Ticket&, const Share& share) override {
        call_with_share(number, "eth_submitWork", proof_of(share), more_members());
    }

    void on_hashrate(u64 hashes_per_second) override {
        // The report is cosmetic, and so is its failure.
        call("eth_submitHashrate", hashrate_report(hashes_per_second), [](const Reply&) {}, more_members());
    }

    /// A push may have any id, even that of an open request.
    bool on_push(Field message) override {
        const Field work = message["result"];
        if (work.size() < 3) return false;
        offer_job(nullptr, [&] { return read_job(work); });
        return true;
    }

private:
    Job read_job(Field work) {
        const Hash256 header = work[0].hash("the header hash");
        // The fourth element is optional, and some pools put other things there.
        std::optional<u64> height = read_quantity(work[3]);
        const bool is_needed = !pool().is_algorithm_open() && pool().algorithm->fixed()->needs_height();
        if (height == 0U && !is_needed) height.reset();
        // A pool may give the height in its pushes alone, and the next poll brings the same job.
        if (!height && header == last_header_) height = last_height_;
        Job job{.id = to_hex(header),
                .work = header_work(header, {height, work[1].hash("the seed hash")}),
                .target = Target::from_hex(work[2].text("the target")),
                // A new header for the same block leaves the old one good.
                .clean = !height || height != last_height_};
        last_header_ = header;
        last_height_ = height;
        return job;
    }

    u64 poll_id_ = 0;
    Hash256 last_header_{};
    std::optional<u64> last_height_;
};

/// A node says true to every solution for a recent height, though only one of them becomes the block. So it is asked
/// which one did. Where the server cannot say, as a pool cannot, its word stands.
class Getwork final : public NodeCalls {
public:
    Getwork(const PoolSettings& pool, const std::string& agent)
        : NodeCalls(pool, agent), shows_blocks_(!mentions(pool.path, {"0x"})) {}

    Protocol protocol() const override { return Protocol::getwork; }

    std::optional<Duration> heartbeat_interval() const override { return pool().poll_interval.value_or(Duration(500)); }

private:
    /// A node takes a moment to import a block, so it is asked again with each poll, for this long.
    static constexpr Duration import_time = std::chrono::seconds(3);

    /// The solutions for one height that the node has taken.
    struct Claims {
        std::map<u64, u64> nonces;  ///< By the share's number.
        u32 inquiries = 0;
        bool awaits_answer = false;
    };

    void on_submit(u64 number, const Ticket& ticket, const Share& share) override {
        const std::optional<u64> height = share.job->work.height;
        if (!height || !shows_blocks_) {
            NodeCalls::on_submit(number, ticket, share);
            return;
        }
        call_about_share("eth_submitWork", proof_of(share), [=, this, nonce = share.nonce](const Reply& reply) {
            event::Answer answer = read_verdict(reply);
            if (answer.accepted) {
                claims_[*height].nonces[number] = nonce;
                inquire(*height);
                return;
            }
            answer.share = number;
            emit(answer);
        });
    }

    void on_heartbeat() override {
        NodeCalls::on_heartbeat();
        for (const auto& [height, claims] : claims_) inquire(height);
    }

    void inquire(u64 height) {
        if (std::exchange(claims_.at(height).awaits_answer, true)) return;
        call_about_share("eth_getBlockByNumber", json::array{fmt::format("{:#x}", height), false},
                         [this, height](const Reply& reply) { on_block(height, reply); });
    }

    void on_block(u64 height, const Reply& reply) {
        Claims& claims = claims_.at(height);
        claims.awaits_answer = false;
        if (reply.ok && reply.result->is_null() && claims.inquiries++ * *heartbeat_interval() < import_time) return;
        const std::optional<u64> winner = read_quantity(reply.result["nonce"]);
        has_shown_block_ |= winner.has_value();
        shows_blocks_ = has_shown_block_;
        for (const auto& [number, nonce] : claims.nonces) {
            const bool counts = winner.value_or(nonce) == nonce;
            emit(event::Answer{.share = number,
                               .accepted = counts,
                               .stale = !counts,
                               .reason = counts ? "" : "another block took that height first",
                               .is_block = winner == nonce});
        }
        claims_.erase(height);
    }

    bool shows_blocks_;  ///< Not with a wallet in the path: that is a pool, and may punish unknown methods.
    bool has_shown_block_ = false;
    std::map<u64, Claims> claims_;
};

class EthProxy final : public NodeCalls {
public:
    using NodeCalls::NodeCalls;

    Protocol protocol() const override { return Protocol::eth_proxy; }

    /// Some pools never push.
    std::optional<Duration> heartbeat_interval() const override { return std::chrono::seconds(10); }

private:
    json::object more_members() const override { return worker_member(pool()); }

    void on_open() override {
        const auto on_reply = [this](const Reply& reply) {
            if (!hang_up_if_refused(reply, "login", blames_login(reply.error), advice_after(reply)))
                NodeCalls::on_open();
        };
        call("eth_submitLogin", json::array{pool().user + pool().path, pool().password}, on_reply, more_members());
    }

    /// The first job may be the answer to the login, which has id 1.
    bool on_push(Field message) override {
        // Zano's node has an empty job while it catches up, and says yes to any share meanwhile.
        if (message["result"].value() == json::array() && message["error"]->is_null() && is_push_or_poll(message)) {
            emit(event::Paused{});
            return true;
        }
        const bool is_job = NodeCalls::on_push(message);
        return is_job && (is_authorised() || message["id"].number() != 1U);
    }

    std::string advice_after(const Reply& reply) const {
        return blames_login(reply.error) || reply.result.value() == false ? worker_advice(pool()) : "";
    }

    /// Tells a wrong wallet from a wrong dialect. Probing on after the first could get the rig banned.
    static bool blames_login(std::string_view error) {
        return mentions(error, {"login", "wallet", "address"}) && !mentions(error, {"method", "eth_submitlogin"});
    }
};

}  // namespace

std::unique_ptr<Dialect> make_getwork(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<Getwork>(pool, agent);
}

std::unique_ptr<Dialect> make_eth_proxy(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<EthProxy>(pool, agent);
}

}  // namespace adit::pool
