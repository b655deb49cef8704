// Solo mining against the REST interface of Ergo's node.

#include "hash/blake2b.hpp"
#include "pool/dialects/factories.hpp"
#include "pool/dialects/fields.hpp"
#include "pool/nodes/byte_reader.hpp"
#include "pool/nodes/node.hpp"

namespace adit::pool {
namespace {

/// For a number whose first byte is not zero.
std::string base58(ByteView number) {
    constexpr std::string_view letters = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
    Bytes digits;  // The lowest first.
    for (u32 carry : number) {
        for (u8& digit : digits) {
            carry += 256U * digit;
            digit = static_cast<u8>(carry % 58);
            carry /= 58;
        }
        for (; carry > 0; carry /= 58) digits.push_back(static_cast<u8>(carry % 58));
    }
    std::string text;
    for (const u8 digit : digits) text.insert(text.begin(), letters[digit]);
    return text;
}

/// As a wallet of the main network shows it.
std::string address_of_key(std::string_view key) {
    constexpr size_t key_bytes = 33;
    Bytes address{1};
    append(address, parse_hex(key, "the node's key"));
    if (address.size() != 1 + key_bytes) throw InputError("the node's key does not have {} bytes", key_bytes);
    const Hash256 checksum = blake2b::hash256(address);
    append(address, ByteView(checksum).first(4));
    return base58(address);
}

class ErgoNode final : public NodeDialect {
public:
    ErgoNode(const PoolSettings& pool, const std::string& agent) : NodeDialect(pool, agent, {.path = pool.path}) {}

    Protocol protocol() const override { return Protocol::ergo_node; }
    std::optional<Duration> heartbeat_interval() const override { return pool().poll_interval.value_or(Duration(500)); }

private:
    void on_open() override {
        authorise();
        on_heartbeat();
    }

    void on_heartbeat() override {
        fetch("/mining/candidate", {}, [this](const Reply& reply) {
            if (reply.is_lost)
                emit(event::Polled{reply.error});
            else if (reply.ok)
                on_candidate(reply.result);
            else
                emit(event::Paused{fmt::format(
                    "the node has no work ({}); it must have caught up on its chain, have mining = true and "
                    "useExternalMiner = true, and have an unlocked wallet or miningPubKeyHex",
                    reply.error)});
        });
    }

    void on_candidate(Field candidate) {
        const std::string payee = address_of_key(candidate["pk"].text("the node's key"));
        compare_with_user(payee);
        offer_block(nullptr, payee, [&] {
            const Hash256 header = candidate["msg"].hash("the header hash");
            const u64 height = candidate["h"].number("the height");
            return Job{.id = to_hex(header),
                       .work = header_work(header, {height}),
                       .target = Target::from_decimal(candidate["b"].digits("the target")),
                       .clean = std::exchange(last_height_, height) != height};
        });
    }

    void on_submit(u64 number, const Ticket&, const Share& share) override {
        fetch("/mining/solution", fmt::format(R"({{"n":"{:016x}"}})", share.nonce), [this, number](const Reply& reply) {
            emit(event::Answer{.share = number,
                               .accepted = reply.ok,
                               .reason = reply.error,
                               .is_lost = reply.is_lost || mentions(reply.error, {"timed out"})});
        });
    }

    /// The first of a height's blocks is that of the best chain.
    void on_inquire(const Share& share) override {
        const auto on_header = [this, ours = fmt::format("{:016x}", share.nonce)](const Reply& reply) {
            const std::string_view nonce = reply.result["powSolutions"]["n"].text();
            tell_finding(reply, nonce.empty() ? std::nullopt : std::optional(nonce == ours));
        };
        fetch(fmt::format("/blocks/at/{}", *share.job->work.height), {}, [=, this](const Reply& reply) {
            if (const std::optional<Hash256> id = hash_in(reply.result[0]))
                fetch(fmt::format("/blocks/{}/header", to_hex(*id)), {}, on_header);
            else
                tell_finding(reply, std::nullopt);
        });
    }

    u64 last_height_ = 0;
};

}  // namespace

std::unique_ptr<Dialect> make_ergo_node(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<ErgoNode>(pool, agent);
}

}  // namespace adit::pool
