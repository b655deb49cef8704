// Solo mining against the HTTP interface of Iron Fish's node, which streams its templates.

#include <boost/json/serialize.hpp>

#include "pool/dialects/factories.hpp"
#include "pool/dialects/fields.hpp"
#include "pool/nodes/byte_reader.hpp"
#include "pool/nodes/node.hpp"

namespace adit::pool {
namespace {

class IronFishNode final : public NodeDialect {
public:
    IronFishNode(const PoolSettings& pool, const std::string& agent) : NodeDialect(pool, agent, {.path = pool.path}) {}

    Protocol protocol() const override { return Protocol::iron_fish_node; }

private:
    void on_open() override {
        authorise();
        fetch("/wallet/getPublicKey", "{}", [this](const Reply& reply) {
            if (const std::optional<Hash256> key = hash_in(reply.result["data"]["publicKey"])) {
                payee_ = to_hex(*key);
                compare_with_user(payee_);
            } else if (mentions(reply.error, {"account"})) {
                emit(event::Paused{"the node has no account to pay; run ironfish wallet:create, or wallet:use NAME"});
            }
            open_stream();
        });
    }

    void open_stream() {
        fetch("/miner/blockTemplateStream", {}, [this](const Reply& reply) {
            emit(event::Hangup{"the stream of templates has ended" + (reply.ok ? "" : ": " + reply.error)});
        });
        last_request().waits_for_news = last_request().is_stream = true;
    }

    /// The stream is silent both while the node catches up and when it has hung.
    void on_heartbeat() override {
        fetch("/node/getStatus", "{}", [this](const Reply& reply) {
            emit(event::Polled{reply.is_lost ? reply.error : ""});
            const Field chain = reply.result["data"]["blockchain"];
            if (chain["synced"].flag() == false && chain["head"]["sequence"].number().value_or(0) >= last_height_)
                emit(event::Paused{"the node is catching up on its chain; mining begins once it has caught up"});
        });
    }

    bool on_push(Field message) override {
        const Field block = message["result"]["data"];
        if (block["header"]->is_null()) return false;
        offer_block(block.value(), payee_, [&] { return read_job(block["header"]); });
        return true;
    }

    Job read_job(Field header) {
        const auto height = static_cast<u32>(header["sequence"].number("the height"));
        const Hash256 target = header["target"].hash("the target");
        Bytes input;
        append(input, header["graffiti"].hash("the graffiti"));
        append_number(input, height);
        for (const char* member : {"previousBlockHash", "noteCommitment", "transactionCommitment"})
            append(input, header[member].hash(member));
        append(input, target);
        append_number(input, header["timestamp"].number("the time"));
        append_number(input, u64{0});
        Work work = Work::from_input(algorithm_of({}), input, std::nullopt);
        work.height = height;
        return {.id = fmt::format("{}.{}", height, ++templates_),
                .work = std::move(work),
                .target = Target(target),
                .clean = std::exchange(last_height_, height) != height};
    }

    void on_submit(u64 number, const Ticket& ticket, const Share& share) override {
        json::value block = ticket.token;
        block.at("header").as_object()["randomness"] = fmt::format("{:016x}", share.nonce);
        fetch("/miner/submitBlock", json::serialize(block), [this, number](const Reply& reply) {
            const std::string_view reason = reply.result["data"]["reason"].text();
            emit(event::Answer{.share = number,
                               .accepted = reply.result["data"]["added"].flag().value_or(false),
                               .stale = reason == "CHAIN_CHANGED" || reason == "FORK",
                               .reason = reply.ok ? safe(reason) : reply.error,
                               .is_lost = reply.is_lost});
        });
    }

    /// A block's hash is its proof of work.
    void on_inquire(const Share& share) override {
        fetch("/chain/getBlock", fmt::format(R"({{"sequence":{}}})", *share.job->work.height),
              [this, ours = share.digest.hash](const Reply& reply) {
                  const std::optional<Hash256> hash = hash_in(reply.result["data"]["block"]["hash"]);
                  tell_finding(reply, hash ? std::optional(*hash == ours) : std::nullopt);
              });
    }

    std::string payee_ = "the node's default account";
    u64 last_height_ = 0;
    u64 templates_ = 0;
};

}  // namespace

std::unique_ptr<Dialect> make_iron_fish_node(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<IronFishNode>(pool, agent);
}

}  // namespace adit::pool
