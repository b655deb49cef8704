#include "pool/conversation.hpp"

#include <boost/json/serialize.hpp>
#include <fmt/core.h>

namespace adit::pool {

PoolSettings test_pool(std::string_view algorithm, net::Address address, Protocol protocol) {
    return {.address = std::move(address),
            .protocol = protocol,
            .algorithm = AlgorithmChoice::parse(algorithm),
            .user = "wallet",
            .worker = "rig1"};
}

namespace says {

std::string header(int mark) {
    return fmt::format("{0:x}{0:063x}", mark);
}

std::string zeros() {
    return header(0);
}

std::string seed_at(std::string_view algorithm, u64 height) {
    return to_hex(Work::from_header(find_algorithm(algorithm), {}, height).seed_hash());
}

std::string call(std::string_view method, std::string_view params) {
    return fmt::format(R"({{"id":null,"method":"{}","params":{}}})", method, params);
}

std::string eth_proxy_job(int mark, std::string_view id, std::string_view target) {
    return fmt::format(R"({{"id":{},"result":["0x{}","0x{}","{}"]}})", id, header(mark), zeros(), target);
}

std::string plain_job(int mark, std::string_view target) {
    return call("mining.notify", fmt::format(R"(["{}","0x{}","0x{}","{}",true])", mark, header(mark), zeros(), target));
}

std::string stratum1_job(int mark, bool clean, const std::string& seed) {
    return call("mining.notify", fmt::format(R"(["{}","{}","{}",{}])", mark, seed, header(mark), clean));
}

std::string kawpow_job(std::string_view target, std::string_view height, const std::string& seed) {
    return call("mining.notify", fmt::format(R"(["1","{}","{}","{}",true,{}])", header(1), seed, target, height));
}

std::string cryptonote_job(int mark, std::string_view members, std::string_view nonce) {
    return call("job", fmt::format(R"({{"blob":"07078080808006{}{}{}01","job_id":"{}","target":"ffffff00"{}{}}})",
                                   header(mark), nonce, zeros(), mark, members.empty() ? "" : ",", members));
}

std::string cryptonote_login(std::string_view extensions) {
    return fmt::format(R"({{"id":"c41","extensions":[{}],"status":"OK"}})", extensions);
}

}  // namespace says

std::string_view usual_algorithm(Protocol protocol) {
    return std::ranges::find_if(algorithms(), [&](const Algorithm& one) { return speaks(one, protocol); })->name;
}

Conversation::Conversation(Protocol protocol) : Conversation(protocol, test_pool(usual_algorithm(protocol))) {}

Conversation::Conversation(Protocol protocol, const PoolSettings& pool)
    : dialect(make_dialect(protocol, pool, "miner/1.0.0")) {
    take(dialect->open());
}

Conversation& Conversation::log_in(std::string_view extranonce) {
    for (int step = 0; step < 3 && !is_authorised; ++step) {
        const json::value method = last_request().at("method");
        if (dialect->protocol() == Protocol::iron_fish)
            hear(fmt::format(R"({{"id":1,"method":"mining.subscribed","body":{{"xn":"{}"}}}})", extranonce));
        else if (method == "mining.subscribe")
            answer(fmt::format(R"("result":[null,"{}"])", extranonce));
        else if (method == "mining.hello")
            answer(R"("result":{"proto":"EthereumStratum/2.0.0","timeout":"14"})");
        else
            answer(R"("result":)" + (method == "login" ? says::cryptonote_login() : "true"));
    }
    EXPECT_TRUE(is_authorised);
    return *this;
}

void Conversation::answer(std::string_view members) {
    hear(fmt::format(R"({{"id":{}{}{}}})", serialize(last_request().at("id")), members.empty() ? "" : ",", members));
}

json::value Conversation::submit(u64 nonce) {
    const Ticket& ticket = tickets.at(tickets.size() - 1);
    Share share{.job = ticket.job, .nonce = nonce};
    share.digest.mix.fill(0x0a);
    share.digest.hash.fill(0x0b);
    take(dialect->submit(sent.size(), ticket, share));
    return last_request();
}

void Conversation::take(const Events& events) {
    for (const Event& event : events) {
        is_authorised |= std::holds_alternative<event::Authorised>(event);
        if (const auto* message = std::get_if<event::Send>(&event)) sent.push_back(*message);
        if (const auto* ticket = std::get_if<Ticket>(&event)) tickets.push_back(*ticket);
        if (const auto* verdict = std::get_if<event::Answer>(&event)) answers.push_back(*verdict);
        if (const auto* redirect = std::get_if<event::Redirect>(&event)) redirects.push_back(*redirect);
        if (const auto* refusal = std::get_if<event::JobRefused>(&event)) refusals.push_back(refusal->reason);
        if (const auto* note = std::get_if<event::Note>(&event)) notes.push_back(note->text);
        if (const auto* poll = std::get_if<event::Polled>(&event); poll && !poll->error.empty())
            failed_polls.push_back(poll->error);
        if (const auto* hangup = std::get_if<event::Hangup>(&event)) {
            hangups.push_back(hangup->reason);
            is_hangup_lasting = hangup->is_lasting;
        }
    }
}

}  // namespace adit::pool
