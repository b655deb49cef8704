#pragma once

#include "pool/nodes/node.hpp"

namespace adit::pool {

/// The calls that Ravencoin's node has passed on: getblocktemplate gives a header hash, and pprpcsb takes its solution.
class TemplateNode : public NodeDialect {
protected:
    TemplateNode(const PoolSettings& pool, const std::string& agent) : NodeDialect(pool, agent, {.path = pool.path}) {}

    /// The parameters of getblocktemplate.
    virtual json::array template_parameters(json::object request) const = 0;
    /// Sees each template that has a header, and calls offer() if it is to be mined. May throw InputError.
    virtual void on_header(Field block_template) = 0;
    virtual std::string_view advice_on_missing_header() const = 0;

    /// `block` is HeaderProof's, if there is one. It saves a solution whose header the node has forgotten.
    void offer(Field block_template, const std::string& payee, const std::optional<std::string>& block);
    void pause(std::string reason);
    /// Whether the node still knows the header that was last offered.
    bool is_job_alive(Field block_template) const;
    void ask_for_template();
    /// Asks for an address's script, and then for a template. `script` stays empty if the node does not know it.
    void ask_for_script(std::string_view address, std::optional<Bytes>& script);

    /// Of the user's address. Empty if there is none, or the node does not take it for one.
    Bytes user_script() const { return user_script_.value_or(Bytes()); }

private:
    enum class LongPoll { undecided, off, idle, waiting };

    /// A template whose block we cannot make, so that a solution is lost if the node forgets its header.
    struct Spared {
        u64 height = 0;
        u64 transactions = 0;
        Duration time{};  ///< Since it came, counted in polls.
    };

    void on_open() override;
    void on_heartbeat() override;
    void on_submit(u64 number, const Ticket& ticket, const Share& share) override;
    void on_inquire(const Share& share) override;

    bool is_sparing() const { return spared_ && !offered_id_.empty(); }
    void ask_for_template_if_harmless();
    bool is_trouble(const Reply& reply);
    void on_template(const Reply& reply);
    void tell_verdict(u64 number, const Reply& reply, bool is_taken);
    void decide_on_long_poll();
    void long_poll();
    void wait_for_template();
    void wait_for_height();

    std::optional<Bytes> user_script_;
    LongPoll long_poll_ = LongPoll::undecided;
    u64 least_height_to_wait_for_ = 0;  ///< Above each that the node has reached, or above all if it cannot wait.
    std::optional<Spared> spared_;
    // A template's id changes just when the node forgets its headers.
    std::string template_id_;
    std::string retired_id_;
    std::string offered_id_;
};

}  // namespace adit::pool
