#pragma once

#include "algo/fault.hpp"
#include "net/json_rpc.hpp"
#include "server/offers.hpp"

namespace adit::server {

namespace json = boost::json;
using net::Field;

/// What a miner says that it has found, with all that is needed to judge it.
struct Claim {
    std::string job_id;
    std::shared_ptr<Round> round;  ///< Null if it has been forgotten, and then nothing below is set.
    Attempt attempt;
    u32 seconds_ahead = 0;  ///< As in Share.
    u64 key = 0;            ///< Equal within a round exactly when the hashed input is.
    Answer answer;
};

/// What a miner logs in with. Not every dialect has the last two.
struct Credentials {
    std::string_view user;
    std::string_view password;
    std::string_view worker;
};

/// The pool's side of a dialect, for one miner. It owns no socket.
class Service {
public:
    struct Context {
        const Algorithm& algorithm;
        const Rounds& rounds;
        const Offers& offers;  ///< It has none until the miner has logged in.
        u64 miner_number;
        u16 extranonce;  ///< No other miner that is connected has it.
        std::function<void(const json::object&)> send;
        std::function<void(const Credentials&)> on_login;  ///< Throws InputError to refuse them.
    };

    explicit Service(Context context) : context_(std::move(context)) {}
    virtual ~Service() = default;

    virtual std::string_view name() const = 0;
    /// The method that submits a share.
    virtual std::string_view submit_method() const = 0;
    virtual std::string_view parameters_member() const { return "params"; }

    /// Answers any other request, or returns false if the method is unknown. This and read_claim() throw InputError.
    virtual bool serve(std::string_view method, Field request) = 0;
    virtual Claim read_claim(Field params) const = 0;

    /// Sends the latest offer.
    virtual void announce() = 0;
    /// The same right after a login, if there is an offer by then.
    virtual void greet() { announce(); }

    /// The target that a miner makes of this difficulty, once it has been over the wire.
    virtual Target target_for(u64 difficulty) const { return context_.algorithm.target_for(difficulty); }

    virtual void accept_share(const json::value& id, bool /*is_stale*/) { reply(id, true); }
    virtual void refuse_share(const json::value& id, std::string_view reason) { refuse(id, reason); }
    virtual void refuse(const json::value& id, std::string_view reason);

protected:
    virtual net::RpcStyle style() const { return net::RpcStyle::stratum; }
    void reply(const json::value& id, const json::value& result);

    const Context& context() const { return context_; }
    /// These throw InputError while there is no offer.
    const Offer& offer() const;
    const Round& round() const { return *offer().round; }

private:
    Context context_;
};

/// The service of the pool's algorithm that opens with this request, or null.
std::unique_ptr<Service> make_service(Field request, bool is_http, const Service::Context& context);

// The same for each family, and for each dialect that a row can name.
std::unique_ptr<Service> make_ethash_service(Field request, bool is_http, const Service::Context& context);
std::unique_ptr<Service> make_kawpow_service(Field request, bool is_http, const Service::Context& context);
std::unique_ptr<Service> make_cryptonote_service(Field request, bool is_http, const Service::Context& context);
std::unique_ptr<Service> make_iron_fish_service(Field request, bool is_http, const Service::Context& context);
std::unique_ptr<Service> make_ergo_service(Field request, bool is_http, const Service::Context& context);
std::unique_ptr<Service> make_conflux_service(Field request, bool is_http, const Service::Context& context);
std::unique_ptr<Service> make_eth_proxy_service(Field request, bool is_http, const Service::Context& context);
std::unique_ptr<Service> make_karlsen_service(Field request, bool is_http, const Service::Context& context);

}  // namespace adit::server
