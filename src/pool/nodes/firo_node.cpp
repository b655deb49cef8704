// Solo mining against Firo's node. It takes the address with each request, but for 30 s gives every caller the header
// that it made for the first. So a header is mined only with proof that it pays the user.

#include "pool/dialects/factories.hpp"
#include "pool/dialects/fields.hpp"
#include "pool/nodes/coinbase.hpp"
#include "pool/nodes/template_node.hpp"

namespace adit::pool {
namespace {

class FiroNode final : public TemplateNode {
public:
    FiroNode(const PoolSettings& pool, const std::string& agent) : TemplateNode(pool, agent) {}

    Protocol protocol() const override { return Protocol::firo_node; }

private:
    json::array template_parameters(json::object request) const override {
        return json::array{json::value(std::move(request)), json::string(pool().user)};
    }

    std::string_view advice_on_missing_header() const override { return "check that it is Firo's, and up to date"; }

    void on_header(Field block_template) override {
        const std::string_view header = block_template["pprpcheader"].text();
        const std::string_view parent = block_template["previousblockhash"].text("the previous block's hash");
        if (header != proven_header_ || !block_) block_ = block_paying_user(block_template);
        if (block_) {
            proven_header_ = header;
            offer(block_template, pool().user, block_);
        } else if (is_job_alive(block_template)) {
            emit(event::Polled{});  // Age alone does not void the header that we have.
        } else if (parent != studied_block_) {
            study(parent);
        } else if (!is_studying_) {
            pause(
                "the node's header is not shown to pay the address of -u, so it is not mined; let no miner or "
                "pool with another address use this node");
        }
    }

    /// A coinbase also pays the chain's two funds, of which a template says nothing. The last block has paid them too.
    void study(std::string_view block_hash) {
        studied_block_ = block_hash;
        is_studying_ = true;
        call("getblock", json::array{json::string(block_hash), false}, [this](const Reply& reply) {
            is_studying_ = false;
            if (reply.is_lost) studied_block_.clear();
            ask_for_template();
            if (reply.ok) earlier_outputs_ = coinbase_outputs(parse_hex(reply.result.text(), "the last block"));
        });
    }

    std::optional<std::string> block_paying_user(Field block_template) const {
        const HeaderProof proof(block_template);
        const auto bytes_in = [](Field field, std::string_view what) { return parse_hex(field.text(what), what); };
        const Output ours{block_template["coinbasevalue"].number("the reward"), user_script()};
        std::vector<Output> masternodes;
        for (size_t i = 0; i < block_template["znode"].size(); ++i) {
            const Field payment = block_template["znode"][i];
            masternodes.push_back(
                {payment["amount"].number("a masternode's pay"), bytes_in(payment["script"], "a masternode's script")});
        }
        constexpr u32 version_and_type = 0x0005'0003;
        constexpr u8 op_return = 0x6a;
        Coinbase coinbase{.version = version_and_type,
                          .input_script = {op_return},
                          .payload = bytes_in(block_template["coinbase_payload"], "the coinbase's payload")};
        const auto block_with = [&](std::initializer_list<Output> first) {
            coinbase.outputs = first;
            for (const Output& payment : masternodes) coinbase.outputs.push_back(payment);
            return proof.block_with(coinbase);
        };
        // Pools order their outputs as they like.
        for (const Output& one : earlier_outputs_)
            for (const Output& other : earlier_outputs_)
                if (auto block = &one == &other ? block_with({ours, one}) : block_with({ours, one, other}))
                    return block;
        return block_with({ours});
    }

    std::string proven_header_;
    std::optional<std::string> block_;  ///< Of that header, unless a later one has failed the proof.
    std::string studied_block_;
    bool is_studying_ = false;
    std::vector<Output> earlier_outputs_;
};

}  // namespace

std::unique_ptr<Dialect> make_firo_node(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<FiroNode>(pool, agent);
}

}  // namespace adit::pool
