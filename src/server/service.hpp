#pragma once

#include "net/json_rpc.hpp"
#include "server/rounds.hpp"

namespace adit::server {

namespace json = boost::json;
using net::Field;

/// What a miner says that it has found, with all that is needed to judge it.
struct Claim {
    std::string job_id;
    std::shared_ptr<Round> round;  ///< Null if it has been forgotten, and then nothing below is set.
    Attempt attempt;
    Target target;
    u64 key = 0;  ///< Equal within a round exactly when the hashed input is.
    std::optional<Hash256> mix;
    std::optional<Hash256> hash;
};

/// The pool's side of a dialect, for one miner. It owns no socket.
class Service {
public:
    struct Context {
        const Rounds& rounds;
        u64 miner_number;
        u16 extranonce;  ///< No other miner that is connected has it.
        std::function<void(const json::object&)> send;
        std::function<void(std::string_view login)> on_login;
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

    /// Sends the current round to a miner that has logged in.
    virtual void announce() = 0;

    virtual void accept_share(const json::value& id, bool /*is_stale*/) { reply(id, true); }
    virtual void refuse_share(const json::value& id, std::string_view reason) { refuse(id, reason); }
    virtual void refuse(const json::value& id, std::string_view reason);

protected:
    virtual net::RpcStyle style() const { return net::RpcStyle::stratum; }
    void reply(const json::value& id, const json::value& result);

    const Context& context() const { return context_; }
    const Round& round() const { return context_.rounds.current(); }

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
