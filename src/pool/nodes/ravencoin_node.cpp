// Solo mining against the node of Ravencoin, or of a chain that has kept its calls, such as Evrmore.

#include "core/login.hpp"
#include "pool/dialects/factories.hpp"
#include "pool/dialects/fields.hpp"
#include "pool/nodes/coinbase.hpp"
#include "pool/nodes/template_node.hpp"

namespace adit::pool {
namespace {

/// The height as a script pushes it, and then a zero.
Bytes input_script_at(u64 height) {
    constexpr u8 push_zero = 0x50;
    if (height <= 16) return {static_cast<u8>(push_zero + height), 0};
    Bytes script{static_cast<u8>(std::bit_width(height) / 8 + 1)};
    for (; script.size() <= script.front(); height >>= 8) script.push_back(static_cast<u8>(height));
    script.push_back(0);
    return script;
}

class RavencoinNode final : public TemplateNode {
public:
    RavencoinNode(const PoolSettings& pool, const std::string& agent) : TemplateNode(pool, agent) {}

    Protocol protocol() const override { return Protocol::ravencoin_node; }

private:
    json::array template_parameters(json::object request) const override {
        return request.empty() ? json::array() : json::array(1, json::value(std::move(request)));
    }

    std::string_view advice_on_missing_header() const override {
        return "restart it with -miningaddress=ADDRESS, which it will pay";
    }

    void on_header(Field block_template) override {
        check_epoch(block_template);
        const std::string_view fund = block_template["coinbasetxn"]["minerdevfund"]["addresses"][0].text();
        if (!fund.empty() && !fund_script_ && !user_script().empty()) {
            ask_for_script(fund, fund_script_);
            return;
        }
        const std::string_view header = block_template["pprpcheader"].text();
        if (header != header_) block_ = block_paying_user(block_template);
        header_ = header;
        if (!block_) warn_of_payee();
        offer(block_template, block_ ? pool().user : "the node's -miningaddress", block_);
    }

    /// Nothing else in a template tells one chain from another.
    void check_epoch(Field block_template) {
        const u64 height = block_template["height"].number("the height");
        const std::optional<u64> epoch = block_template["pprpcepoch"].number();
        const Algorithm& algorithm = algorithm_of({});
        if (!epoch || algorithm.table_at(height).number == *epoch) return;
        Algorithms fitting = algorithms_fitting(Protocol::kawpow, {height});
        std::erase_if(fitting, [&](const Algorithm* other) { return other->table_at(height).number != *epoch; });
        throw InputError("the node has epoch {} at height {}, which does not fit {}{}", *epoch, height, algorithm.name,
                         fitting.empty() ? "" : "; " + advise(fitting));
    }

    void warn_of_payee() {
        if (pool().user.empty())
            warn_of_payee_once(
                "give the node's -miningaddress with -u too; adit can then save a block whose header the node has "
                "forgotten");
        else
            warn_of_payee_once(fmt::format("the node pays its own -miningaddress, and that is not shown to be {} of -u",
                                           printable(public_login(pool().user))));
    }

    std::optional<std::string> block_paying_user(Field block_template) const try {
        if (user_script().empty()) return std::nullopt;
        Coinbase coinbase{.version = 2,
                          .input_script = input_script_at(block_template["height"].number("the height")),
                          .outputs = {{block_template["coinbasevalue"].number("the reward"), user_script()}}};
        // Evrmore's reward includes the part of its fund.
        if (const auto part = block_template["coinbasetxn"]["minerdevfund"]["minimumvalue"].number();
            part && fund_script_) {
            coinbase.outputs.front().amount -= *part;
            coinbase.outputs.push_back({*part, *fund_script_});
        }
        if (const std::string_view commitment = block_template["default_witness_commitment"].text();
            !commitment.empty())
            coinbase.outputs.push_back({0, parse_hex(commitment, "the witness commitment")});
        return HeaderProof(block_template).block_with(coinbase);
    } catch (const InputError&) {
        return std::nullopt;
    }

    std::optional<Bytes> fund_script_;
    std::string header_;
    std::optional<std::string> block_;  ///< Of that header.
};

}  // namespace

std::unique_ptr<Dialect> make_ravencoin_node(const PoolSettings& pool, const std::string& agent) {
    return std::make_unique<RavencoinNode>(pool, agent);
}

}  // namespace adit::pool
