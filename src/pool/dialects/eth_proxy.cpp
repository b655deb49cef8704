// An Ethash node's own calls: getwork over HTTP, and eth-proxy, which is the same over TCP with a login and pushes.

#include "pool/dialects/factories.hpp"
#include "pool/dialects/fields.hpp"

namespace adit::pool {
namespace {

class Getwork : public Dialect {
public:
    Getwork(const PoolSettings& pool, const std::string& agent)
        : Dialect(pool, agent, {.has_version = true, .path = pool.path}) {}

    Protocol protocol() const override { return Protocol::getwork; }

    std::optional<Duration> heartbeat_interval() const override { return pool().poll_interval.value_or(Duration(500)); }

protected:
    virtual json::object more_members() const { return {}; }

    void on_open() override {
        authorise();
        on_heartbeat();
    }

    void on_heartbeat() override { call("eth_getWork", json::array()); }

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
        std::optional<u64> height = read_height(work[3]);
        // A pool may give the height in its pushes alone, and the next poll brings the same job.
        if (!height && header == last_header_) height = last_height_;
        Job job{.id = to_hex(header),
                .work = Work::from_header(*pool().algorithm->fixed(), header, height, work[1].hash("the seed hash")),
                .target = Target::from_hex(work[2].text("the target")),
                // A new header for the same block leaves the old one good.
                .clean = !height || height != last_height_};
        last_header_ = header;
        last_height_ = height;
        return job;
    }

    /// The fourth element is optional, and some pools put other things there.
    static std::optional<u64> read_height(Field field) {
        try {
            const u64 height = field->is_number() ? field.number().value_or(0) : parse_hex_number(field.text(), "");
            return height == 0 ? std::nullopt : std::optional(height);
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    Hash256 last_header_{};
    std::optional<u64> last_height_;
};

class EthProxy final : public Getwork {
public:
    using Getwork::Getwork;

    Protocol protocol() const override { return Protocol::eth_proxy; }

    /// Some pools never push.
    std::optional<Duration> heartbeat_interval() const override { return std::chrono::seconds(10); }

private:
    json::object more_members() const override { return worker_member(pool()); }

    void on_open() override {
        const auto on_reply = [this](const Reply& reply) {
            if (!hang_up_if_refused(reply, "login", blames_login(reply.error))) Getwork::on_open();
        };
        call("eth_submitLogin", json::array{pool().user + pool().path, pool().password}, on_reply, more_members());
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
