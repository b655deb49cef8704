// The stratum of CryptoNote pools.

#include <algorithm>

#include <boost/json/serialize.hpp>

#include "pool/dialects/factories.hpp"
#include "pool/dialects/fields.hpp"

namespace adit::pool {
namespace {

class Cryptonote final : public Dialect {
public:
    Cryptonote(const PoolSettings& pool, const std::string& agent)
        : Dialect(pool, agent, {.has_version = true}),
          keep_alive_(pool.keep_alive),
          nicehash_(pool.nicehash || mentions(pool.address.host, {"nicehash.com"})) {}

    Protocol protocol() const override { return Protocol::cryptonote; }
    std::optional<Duration> heartbeat_interval() const override { return keep_alive_; }

private:
    static constexpr u32 nonce_offset = cryptonight::usual_nonce_offset;
    static constexpr size_t max_blob_bytes = 407;

    void on_open() override {
        json::object params{{"login", pool().worker_came_with_user ? stratum_login(pool()) : pool().user + pool().path},
                            {"pass", pool().password},
                            {"agent", agent()}};
        if (!pool().worker.empty()) params["rigid"] = pool().worker;
        params["algo"] = algorithm_names();
        call("login", std::move(params), [this](const Reply& reply) {
            if (!hang_up_if_refused(reply, "login", true, worker_advice(pool()))) on_login(reply.result);
        });
    }

    /// All that we can mine, the user's choice first.
    json::array algorithm_names() const {
        std::vector<const Algorithm*> all;
        if (pool().algorithm) all = pool().algorithm->candidates();
        for (const Algorithm& algorithm : algorithms())
            if (algorithm.input() == Input::blob && std::ranges::count(all, &algorithm) == 0) all.push_back(&algorithm);
        json::array names;
        for (const Algorithm* algorithm : all) names.emplace_back(algorithm->name);
        return names;
    }

    void on_login(Field result) {
        if (result["id"]->is_null()) {
            emit(event::Hangup{"the answer to the login has no session id"});
            return;
        }
        session_id_ = result["id"].value();
        const Field extensions = result["extensions"];
        for (size_t i = 0; i < extensions.size(); ++i) {
            const std::string_view name = extensions[i].text();
            nicehash_ |= name == "nicehash";
            names_algorithm_ |= name == "algo";
            if (name == "keepalive" && !keep_alive_) keep_alive_ = std::chrono::seconds(60);
        }
        authorise();
        if (!result["job"]->is_null())
            on_job(result["job"]);
        else if (!early_job_.is_null())
            on_job(Field(early_job_));
        else if (!result["algo"]->is_null())
            choose_algorithm(result);  // A pool that turns to KawPow says so here.
    }

    bool on_call(std::string_view method, Field message) override {
        if (method != "job") return false;
        if (is_authorised())
            on_job(message["params"]);
        else
            early_job_ = message["params"].value();
        return true;
    }

    void on_job(Field job) {
        if (const auto choice = choose_algorithm(job))
            offer_job(job["job_id"].value(), [&] { return read_job(*choice, job); });
    }

    /// Hangs up if the pool wants something that we cannot mine, since its next job will be no different.
    std::optional<AlgorithmChoice> choose_algorithm(Field job) {
        try {
            AlgorithmChoice choice = read_algorithm(job);
            if (choice.candidates().front()->input() != Input::blob)
                throw InputError("it is for {}; try -a {}", choice.name(), choice.name());
            return choice;
        } catch (const InputError& error) {
            emit(event::Hangup{fmt::format("the pool's job cannot be mined: {}", error.what()), true});
            return std::nullopt;
        }
    }

    AlgorithmChoice read_algorithm(Field job) const {
        std::optional<std::string> variant;
        if (const Field field = job["variant"]; !field->is_null())
            variant = field->is_string() ? std::string(field.text()) : json::serialize(field.value());
        if (const std::string_view name = job["algo"].text(); !name.empty()) return pool_algorithm(name, variant);
        if (!pool().algorithm) throw InputError("it names no algorithm; give one with -a");
        return variant ? pool_algorithm(pool().algorithm->name(), variant) : *pool().algorithm;
    }

    Job read_job(const AlgorithmChoice& choice, Field job) {
        const Bytes blob = parse_hex(job["blob"].text("the blob"), "the blob");
        if (blob.empty()) throw InputError("the blob is empty");
        if (blob.size() > max_blob_bytes)
            throw InputError("the blob has {} bytes, past the limit of {}", blob.size(), max_blob_bytes);
        Job read{.id = read_job_id(job["job_id"]),
                 .work = Work::from_blob(choice.for_block_version(blob[0]), blob, job["height"].number(), nonce_offset),
                 .target = Target::from_cryptonote_hex(job["target"].text("the target"))};

        // The server's byte may be zero in the next job and still be the server's.
        const auto given_nonce = load<u32>(&blob[nonce_offset]);
        nicehash_ |= given_nonce != 0;
        read.nonces = nicehash_ ? NonceSpace{given_nonce & 0xff00'0000, 24} : NonceSpace{0, 32};

        // Pools also send a job to change the difficulty. Older ones stay good until the previous block changes.
        const auto previous_block = load<Hash256>(&blob[nonce_offset - sizeof(Hash256)]);
        read.clean = previous_block != previous_block_;
        previous_block_ = previous_block;
        return read;
    }

    void on_submit(u64 number, const Ticket& ticket, const Share& share) override {
        json::object params{{"id", session_id_},
                            {"job_id", ticket.token},
                            {"nonce", to_hex(bytes_of(std::array{static_cast<u32>(share.nonce)}))},
                            {"result", to_hex(share.digest.hash)}};
        if (names_algorithm_) params["algo"] = share.job->work.algorithm->name;
        call_with_share(number, "submit", std::move(params));
    }

    void on_heartbeat() override { call("keepalived", json::object{{"id", session_id_}}); }

    std::optional<Duration> keep_alive_;
    bool nicehash_;
    bool names_algorithm_ = false;
    json::value session_id_;
    json::value early_job_;  ///< It waits for the answer to the login, which says which nonces are ours.
    std::optional<Hash256> previous_block_;
};

}  // namespace

std::unique_ptr<Dialect> make_cryptonote(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<Cryptonote>(pool, agent);
}

}  // namespace adit::pool
