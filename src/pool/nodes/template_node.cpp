#include "pool/nodes/template_node.hpp"

#include <algorithm>

#include "pool/dialects/fields.hpp"
#include "pool/nodes/coinbase.hpp"

namespace adit::pool {
namespace {

constexpr int bad_address = -5;
constexpr int bad_parameter = -8;
constexpr int no_peers = -9;
constexpr int catching_up = -10;
constexpr int starting = -28;

/// A long poll occupies one of a node's four threads, and with none free no block can be submitted.
constexpr size_t max_long_polls = 2;

/// A header is spared for so long at most, since a node that gives no fresh work counts as stuck.
constexpr Duration longest_sparing = std::chrono::minutes(4);

bool says_header_is_forgotten(std::string_view error) {
    return mentions(error, {"hash not found", "job not found"});
}

/// The nonce and the mix, as a raw block has them.
std::string raw_solution(const Share& share) {
    Hash256 mix = share.digest.mix;
    std::ranges::reverse(mix);
    return to_hex(bytes_of(std::array{share.nonce})) + to_hex(mix);
}

}  // namespace

void TemplateNode::on_open() {
    authorise();
    on_heartbeat();
}

void TemplateNode::on_heartbeat() {
    if (spared_) spared_->time += *heartbeat_interval();
    if (!user_script_ && !pool().user.empty())
        ask_for_script(pool().user, user_script_);
    else if (is_sparing() && spared_->time < longest_sparing)
        ask_for_template_if_harmless();
    else
        ask_for_template();
}

/// A request makes the node forget its headers if new transactions are waiting. That does no harm once the chain has
/// moved, or the node has restarted or made a template for another caller.
void TemplateNode::ask_for_template_if_harmless() {
    call("getmininginfo", json::array(), [this, spared = *spared_](const Reply& reply) {
        const Field facts = reply.result;
        const bool is_ours = facts["blocks"].number() == spared.height - 1 &&
                             facts["currentblockweight"].number() > 0U &&
                             facts["currentblocktx"].number() == spared.transactions;
        if (is_ours && facts["pooledtx"].number() != spared.transactions)
            emit(event::Polled{});
        else
            ask_for_template();
    });
}

void TemplateNode::ask_for_script(std::string_view address, std::optional<Bytes>& script) {
    call("validateaddress", json::array{json::string(address)}, [this, &script](const Reply& reply) {
        if (is_trouble(reply)) return;
        script.emplace();
        ask_for_template();
        script = parse_hex(reply.result["scriptPubKey"].text(), "the address's script");
    });
}

void TemplateNode::ask_for_template() {
    call("getblocktemplate", template_parameters({}), [this](const Reply& reply) {
        on_template(reply);
        if (template_id_.empty()) return;
        if (long_poll_ == LongPoll::undecided) decide_on_long_poll();
        if (long_poll_ == LongPoll::idle) long_poll();
    });
}

/// Tells of the failures that any call may meet, and that pass.
bool TemplateNode::is_trouble(const Reply& reply) {
    const json::value& code = reply.code.value();
    if (reply.is_lost)
        emit(event::Polled{reply.error});
    else if (code == starting)
        pause("the node is starting; mining begins once it is ready");
    else if (code == catching_up)
        pause("the node is catching up on its chain; mining begins once it has caught up");
    else if (code == no_peers)
        pause("the node has no peers, or is shutting down; check its network, or give it one with -addnode");
    else
        return false;
    return true;
}

void TemplateNode::on_template(const Reply& reply) {
    if (!reply.ok) spared_.reset();
    if (is_trouble(reply)) return;
    std::string_view advice = "; check the URL's port, and the algorithm";
    if (reply.code.value() == bad_parameter) advice = "; restart the node with a valid -miningaddress";
    if (reply.code.value() == bad_address) advice = "; give a transparent address of this chain with -u";
    if (hang_up_if_refused(reply, "request for a block template", true, advice)) return;

    // The answers to a poll and a long poll can overtake each other.
    const std::string_view id = reply.result["longpollid"].text();
    if (!id.empty() && id == retired_id_) return;
    if (id != template_id_) retired_id_ = std::exchange(template_id_, id);
    if (reply.result["pprpcheader"]->is_null()) {
        emit(event::Hangup{fmt::format("the node gives no header to mine; {}", advice_on_missing_header()), true});
        return;
    }
    try {
        on_header(reply.result);
    } catch (const InputError& error) {
        offered_id_.clear();
        emit(event::JobRefused{error.what()});
    }
}

void TemplateNode::offer(Field block_template, const std::string& payee, const std::optional<std::string>& block) {
    const bool is_clean = !is_job_alive(block_template);
    offered_id_ = template_id_;
    const u64 height = block_template["height"].number("the height");
    spared_ = block ? std::nullopt : std::optional(Spared{height, block_template["transactions"].size()});
    offer_block(block ? json::value(*block) : json::value(), payee, [&] {
        const Hash256 header = block_template["pprpcheader"].hash("the header hash");
        return Job{.id = to_hex(header),
                   .work = header_work(header, {height}),
                   .target = Target::from_hex(block_template["target"].text("the target")),
                   .clean = is_clean};
    });
}

void TemplateNode::pause(std::string reason) {
    offered_id_.clear();
    emit(event::Paused{std::move(reason)});
}

bool TemplateNode::is_job_alive(Field block_template) const {
    return !offered_id_.empty() && offered_id_ == block_template["longpollid"].text();
}

/// Where the node cannot say who else waits, only a rig on its own machine does.
void TemplateNode::decide_on_long_poll() {
    long_poll_ = LongPoll::off;
    call("getrpcinfo", json::array(), [this](const Reply& reply) {
        const Field commands = reply.result["active_commands"];
        size_t others = 0;
        for (size_t i = 0; i < commands.size(); ++i)
            others += mentions(commands[i]["method"].text(), {"getblocktemplate", "waitforblock"}) ? 1 : 0;
        if (reply.ok ? others < max_long_polls : pool().address.is_loopback()) long_poll();
    });
}

void TemplateNode::long_poll() {
    long_poll_ = LongPoll::waiting;
    if (is_sparing() && spared_->height >= least_height_to_wait_for_)
        wait_for_height();
    else
        wait_for_template();
    last_request().waits_for_news = true;
}

/// After a minute, this also ends for new transactions.
void TemplateNode::wait_for_template() {
    call("getblocktemplate", template_parameters({{"longpollid", template_id_}}),
         [this, id = template_id_](const Reply& reply) {
             long_poll_ = LongPoll::idle;
             if (!reply.ok) return;  // The next poll tells why, and starts another.
             on_template(reply);
             if (template_id_ != id) long_poll();
         });
}

void TemplateNode::wait_for_height() {
    call("waitforblockheight", json::array(1, spared_->height), [this, height = spared_->height](const Reply& reply) {
        long_poll_ = LongPoll::idle;
        if (reply.result["height"].number() >= height) {
            least_height_to_wait_for_ = height + 1;
            ask_for_template();
        } else if (!reply.ok && !reply.is_lost) {
            least_height_to_wait_for_ = ~u64{0};
            long_poll();
        }
    });
}

void TemplateNode::on_submit(u64 number, const Ticket& ticket, const Share& share) {
    const json::array solution{to_hex(share.job->work.input), to_hex(share.digest.mix), whole_nonce(share)};
    std::string block(Field(ticket.token).text());
    if (!block.empty()) block.insert(2 * solution_offset, raw_solution(share));
    call("pprpcsb", solution, [this, number, block = std::move(block)](const Reply& reply) {
        if (block.empty() || !says_header_is_forgotten(reply.error)) {
            tell_verdict(number, reply, reply.result.value() == true);
            return;
        }
        call("submitblock", json::array{json::string(block)},
             [this, number](const Reply& second) { tell_verdict(number, second, second.result->is_null()); });
    });
}

void TemplateNode::tell_verdict(u64 number, const Reply& reply, bool is_taken) {
    // Firo's node calls a good new block a duplicate. One that is shutting down calls it inconclusive, and adds it to
    // its chain at the next start. So whatever a node has stored is left for the chain to decide.
    const std::string_view word = reply.result.text();
    event::Answer answer{.share = number,
                         .accepted = reply.ok && (is_taken || word == "duplicate" || word.ends_with("inconclusive")),
                         .reason = reply.ok ? safe(word) : reply.error,
                         .is_lost = reply.is_lost || reply.code.value() == starting};
    if (says_header_is_forgotten(reply.error)) {
        answer.stale = true;
        answer.reason = "the node has forgotten that header, as it does when it restarts or makes a new template";
    }
    emit(answer);
}

/// A block's hash need not be its proof of work, so this looks at the nonce and the mix in its raw header.
void TemplateNode::on_inquire(const Share& share) {
    const auto on_raw_header = [this, ours = raw_solution(share)](const Reply& reply) {
        const std::string_view header = reply.result.text();
        const bool is_shown = header.size() >= 2 * solution_offset + ours.size();
        tell_finding(reply,
                     is_shown ? std::optional(header.substr(2 * solution_offset).starts_with(ours)) : std::nullopt);
    };
    call("getblockhash", json::array(1, *share.job->work.height), [=, this](const Reply& reply) {
        if (reply.ok)
            call("getblockheader", json::array{reply.result.value(), false}, on_raw_header);
        else
            tell_finding(reply, std::nullopt);
    });
}

}  // namespace adit::pool
