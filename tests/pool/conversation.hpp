#pragma once

#include <gmock/gmock.h>

#include "pool/dialects/dialect.hpp"

namespace adit::pool {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Of Monero's test network. Its secret keys are 1 and 2.
inline constexpr std::string_view testnet_address =
    "9vWx1vQmqjsJ8QgRfFWTzmJ8QgRfFWTzmJ8QgRfFWTzmJCAof7pyUai3Q68xyoie3ASK9sBTXNue95yhG7PE7RLs4wVC8cL";

/// One that speaks this dialect.
std::string_view usual_algorithm(Protocol protocol);

/// The user is `wallet` and the worker `rig1`.
PoolSettings test_pool(std::string_view algorithm, net::Address address = {"localhost", 4444},
                       Protocol protocol = Protocol::automatic);

/// Lines that a pool might send. A `mark` from 0 to 15 tells jobs apart, and is their id; their epoch is 0.
namespace says {

std::string header(int mark);
std::string zeros();
std::string seed_at(std::string_view algorithm, u64 height);
std::string call(std::string_view method, std::string_view params);
std::string eth_proxy_job(int mark, std::string_view id = "0", std::string_view target = "0x00ff");
std::string plain_job(int mark, std::string_view target = "0x00ff");
std::string stratum1_job(int mark, bool clean = true, const std::string& seed = zeros());
std::string kawpow_job(std::string_view target, std::string_view height = "1", const std::string& seed = zeros());
/// `members` go before the closing brace, and override those before them.
std::string cryptonote_job(int mark, std::string_view members = "", std::string_view nonce = "00000000");
/// The result of a login, with no job.
std::string cryptonote_login(std::string_view extensions = "");

}  // namespace says

/// A dialect with no socket, and all that has come of it.
struct Conversation {
    /// Opens it.
    explicit Conversation(Protocol protocol);
    Conversation(Protocol protocol, const PoolSettings& pool);

    /// Answers each request of the login as a good pool would.
    Conversation& log_in(std::string_view extranonce = "a2ee");

    void hear(std::string_view line) { take(dialect->receive(line)); }
    /// Answers the last request with these members.
    void answer(std::string_view members);
    /// Submits a share of the last job, and returns the request.
    json::value submit(u64 nonce);

    const Job& job() const { return *tickets.at(tickets.size() - 1).job; }
    json::value last_request() const { return net::parse_message(sent.at(sent.size() - 1).body); }
    void take(const Events& events);

    std::unique_ptr<Dialect> dialect;
    bool is_authorised = false;
    std::vector<event::Send> sent;
    std::vector<Ticket> tickets;
    std::vector<event::Answer> answers;
    std::vector<event::Redirect> redirects;
    std::vector<std::string> refusals;
    std::vector<std::string> notes;
    std::vector<std::string> failed_polls;
    std::vector<std::string> hangups;
    bool is_hangup_lasting = false;
};

}  // namespace adit::pool
