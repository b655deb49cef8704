// Solo mining against a CryptoNote daemon's HTTP interface. The calls have their oldest names, which every daemon
// knows.

#include <algorithm>

#include "pool/dialects/factories.hpp"
#include "pool/dialects/fields.hpp"
#include "pool/nodes/cryptonote_block.hpp"
#include "pool/nodes/node.hpp"

namespace adit::pool {
namespace {

class Daemon final : public NodeDialect {
public:
    Daemon(const PoolSettings& pool, const std::string& agent)
        : NodeDialect(pool, agent, {.has_version = true, .path = base_path(pool) + "/json_rpc"}) {}

    Protocol protocol() const override { return Protocol::daemon; }

private:
    /// People write the URL with /json_rpc and without.
    static std::string base_path(const PoolSettings& pool) {
        std::string_view path = pool.path;
        for (const std::string_view end : {"/", "/json_rpc"})
            if (path.ends_with(end)) path.remove_suffix(end.size());
        return std::string(path);
    }

    void on_open() override {
        authorise();
        ask_for_template();
    }

    void on_heartbeat() override {
        template_age_ += *heartbeat_interval();
        const bool is_old = template_age_ >= pool().template_lifetime;
        // An answer that could not be read must not stop us from asking again.
        if (is_old) awaits_template_ = false;
        if (is_old || previous_block_.empty())
            ask_for_template();
        else
            emit(event::Send{.path = base_path(pool()) + (height_lacks_hash_ ? "/getinfo" : "/getheight")});
    }

    /// The answer to a poll is plain JSON, with no id.
    bool on_push(Field message) override {
        if (message["height"]->is_null()) return false;
        emit(event::Polled{});
        const std::string_view top = message[height_lacks_hash_ ? "top_block_hash" : "hash"].text();
        if (top.empty())
            height_lacks_hash_ = true;
        else if (top != previous_block_)
            ask_for_template();
        return true;
    }

    void ask_for_template() {
        if (awaits_template_) return;
        awaits_template_ = true;
        template_age_ = {};
        // Without an extra nonce, rigs that pay one address would get the same template and repeat each other.
        call("getblocktemplate",
             json::object{{"wallet_address", pool().user}, {"reserve_size", 0}, {"extra_nonce", random_hex(8)}},
             [this](const Reply& reply) { on_template(reply); });
    }

    void on_template(const Reply& reply) {
        awaits_template_ = false;
        if (reply.is_lost) template_age_ = pool().template_lifetime;
        if (mentions(reply.error, {"busy"})) {
            previous_block_.clear();
            emit(event::Paused{"the node is busy catching up on its chain; mining begins once it has caught up"});
            return;
        }
        if (hang_up_if_refused(reply, "request for a block template", true,
                               mentions(reply.error, {"address"}) ? "; give a main address of this chain with -u" : ""))
            return;
        offer_job(reply.result["blocktemplate_blob"].value(), [&] { return read_job(reply.result); });
    }

    Job read_job(Field result) {
        const Bytes block = parse_hex(result["blocktemplate_blob"].text("the block template"), "the block template");
        const Field given = result["blockhashing_blob"];
        const Bytes blob =
            given->is_null() ? hashing_blob_of(block) : parse_hex(given.text("the hashing blob"), "the hashing blob");
        const u32 offset = find_nonce_offset(blob);
        const std::optional<u64> height = result["height"].number();
        Job job{.id = fmt::format("{}.{}", height.value_or(0), ++templates_),
                .work = Work::from_blob(pool().algorithm->for_block_version(blob[0]), blob, height, offset),
                .target = read_target(result),
                .nonces = {.free_bits = 32}};
        if (block.size() < u64{offset} + 4 || !std::equal(blob.begin(), blob.begin() + offset, block.begin()))
            throw InputError("the block template and the hashing blob have different headers");
        std::string previous_block = to_hex(ByteView(blob).subspan(offset - sizeof(Hash256), sizeof(Hash256)));
        job.clean = previous_block != previous_block_;
        previous_block_ = std::move(previous_block);
        return job;
    }

    static Target read_target(Field result) {
        if (const std::string_view wide = result["wide_difficulty"].text(); !wide.empty())
            return Target::from_cryptonote_difficulty(wide);
        const std::optional<u64> difficulty = result["difficulty"].number();
        if (!difficulty) throw InputError("the difficulty is missing");
        return Target::from_cryptonote_difficulty(std::to_string(*difficulty));
    }

    void on_submit(u64 number, const Ticket& ticket, const Share& share) override {
        Bytes block = parse_hex(Field(ticket.token).text(), "the block template");
        store(&block[*share.job->work.nonce_offset], static_cast<u32>(share.nonce));
        advance_time(block, share.seconds_ahead);
        call("submitblock", json::array{json::string(to_hex(block))}, [this, number](const Reply& reply) {
            emit(event::Answer{.share = number,
                               .accepted = reply.ok,
                               .reason = reply.error,
                               .is_lost = reply.is_lost || mentions(reply.error, {"busy"})});
        });
    }

    void on_inquire(const Share& share) override {
        call("getblockheaderbyheight", json::object{{"height", share.job->work.height.value_or(0)}},
             [this, ours = static_cast<u32>(share.nonce)](const Reply& reply) {
                 const std::optional<u64> nonce = reply.result["block_header"]["nonce"].number();
                 tell_finding(reply, nonce && reply.ok ? std::optional(*nonce == ours) : std::nullopt);
             });
    }

    std::string previous_block_;  ///< Of the last template, in hex.
    Duration template_age_{};
    u64 templates_ = 0;
    bool awaits_template_ = false;
    bool height_lacks_hash_ = false;
};

}  // namespace

std::unique_ptr<Dialect> make_daemon(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<Daemon>(pool, agent);
}

}  // namespace adit::pool
