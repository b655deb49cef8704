// EthereumStratum/2.0.0, as EIP-1571 has it. Sessions are never resumed, which the EIP leaves to the miner.

#include <algorithm>

#include "pool/dialects/factories.hpp"
#include "pool/dialects/fields.hpp"

namespace adit::pool {
namespace {

class EthereumStratum2 final : public Dialect {
public:
    EthereumStratum2(const PoolSettings& pool, const std::string& agent) : Dialect(pool, agent, {.max_id = 65'535}) {}

    Protocol protocol() const override { return Protocol::ethereum_stratum2; }
    std::optional<Duration> heartbeat_interval() const override { return noop_interval_; }

private:
    /// Quantities are hex strings.
    static u64 quantity(Field field, std::string_view what) {
        if (field->is_number() && field.number()) return *field.number();
        return parse_hex_number(field.text(what), what);
    }

    void on_open() override {
        const json::object hello{{"agent", agent()},
                                 {"host", pool().address.host},
                                 {"port", fmt::format("{:x}", pool().address.port)},
                                 {"proto", protocol_name(protocol())}};
        call("mining.hello", hello, [this](const Reply& reply) {
            if (!hang_up_if_refused(reply, "greeting", false)) on_hello(reply.result);
        });
    }

    void on_hello(Field terms) {
        if (terms["proto"].text() != protocol_name(protocol())) {
            emit(event::Hangup{"the answer to the greeting names another protocol"});
            return;
        }
        if (terms["encoding"].text() == "gzip") {
            emit(event::Hangup{"the pool wants gzip, which adit does not speak", true});
            return;
        }
        if (!terms["timeout"]->is_null())
            noop_interval_ = Duration(500 * std::clamp<u64>(quantity(terms["timeout"], "the timeout"), 1, 120));
        call("mining.subscribe", nullptr, [this](const Reply& reply) {
            if (!hang_up_if_refused(reply, "subscription", true)) log_in();
        });
    }

    void log_in() {
        call("mining.authorize", json::array{stratum_login(pool()), pool().password}, [this](const Reply& reply) {
            if (hang_up_if_refused(reply, "login", true)) return;
            worker_token_ = reply.result.value();
            authorise();
        });
    }

    bool on_call(std::string_view method, Field message) override {
        const Field params = message["params"];
        if (method == "mining.set")
            set_terms(params);
        else if (method == "mining.notify")
            take_job(params);
        else if (method == "mining.bye")
            emit(event::Hangup{"the pool said goodbye"});
        else if (method == "mining.reconnect")
            redirect(params["host"].text(), quantity(params["port"], "the port"), 0);
        else
            return method == "mining.hashrate";
        return true;
    }

    /// The message holds only what has changed.
    void set_terms(Field terms) {
        if (const Field target = terms["target"]; !target->is_null())
            target_.set([&] { return Target::from_hex(target.text("the target")); });
        if (const Field extranonce = terms["extranonce"]; !extranonce->is_null())
            nonces_.set([&] { return read_extranonce(extranonce); });
        if (const Field epoch = terms["epoch"]; !epoch->is_null())
            epoch_.set([&] { return quantity(epoch, "the epoch"); });
        if (const Field algorithm = terms["algo"]; !algorithm->is_null()) algorithm_name_ = algorithm.text();
        if (!std::exchange(has_terms_, true) && !early_job_.is_null()) take_job(Field(early_job_));
    }

    void take_job(Field params) {
        if (!has_terms_) early_job_ = params.value();
        offer_job(params[0].value(), [&] { return read_job(params); });
    }

    /// The height rules. An Etchash pool may count its epochs either way.
    void check_epoch(const Work& work) {
        const std::optional<u64> epoch = epoch_.get();
        if (!epoch || epoch == work.table.number) return;
        const std::string conflict = fmt::format("the pool set epoch {}, but height {} is in {} epoch {}", *epoch,
                                                 *work.height, work.algorithm->name, work.table.number);
        for (const Algorithm* other : algorithms_fitting(protocol(), {work.height})) {
            if (other->table_at(*work.height).number != *epoch) continue;
            if (*epoch > work.table.number && other->has_seed_at(*work.height, work.seed_hash())) return;
            throw InputError("{}; try -a {}", conflict, other->name);
        }
        warn_of_job_once(conflict + "; the height rules");
    }

    Job read_job(Field params) {
        Work work =
            header_work(params[2].hash("the header hash"), {quantity(params[1], "the height")}, algorithm_name_);
        check_epoch(work);
        return {.id = read_job_id(params[0]),
                .work = std::move(work),
                .target = target_.get(),
                .nonces = nonces_.get(),
                .clean = params[3].flag().value_or(true)};
    }

    void on_submit(u64 number, const Ticket& ticket, const Share& share) override {
        call_with_share(number, "mining.submit", json::array{ticket.token, nonce_tail(share), worker_token_});
    }

    event::Answer read_verdict(const Reply& reply) override {
        event::Answer answer = Dialect::read_verdict(reply);
        const u64 code = reply.code.number().value_or(0);
        answer.accepted |= code / 100 == 2;
        answer.stale |= code == 202;
        if (code / 100 == 3) emit(event::Hangup{"the pool no longer authorises us: " + reply.error});
        if (code / 100 == 5) emit(event::Hangup{"the pool has a fault: " + reply.error, true});
        return answer;
    }

    void on_heartbeat() override { call("mining.noop", nullptr); }

    void on_hashrate(u64 hashes_per_second) override {
        call("mining.hashrate", json::array{fmt::format("{:x}", hashes_per_second), worker_token_},
             [](const Reply&) {});
    }

    Duration noop_interval_ = std::chrono::seconds(60);
    json::value worker_token_;
    json::value early_job_;  ///< One that came before the first terms.
    bool has_terms_ = false;
    std::string algorithm_name_;
    Term<Target> target_{Target::from_stratum_difficulty(1)};
    Term<NonceSpace> nonces_;
    Term<std::optional<u64>> epoch_;
};

}  // namespace

std::unique_ptr<Dialect> make_ethereum_stratum2(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<EthereumStratum2>(pool, agent);
}

}  // namespace adit::pool
