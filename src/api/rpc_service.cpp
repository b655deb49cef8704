
#include "api/ethminer.hpp"
#include "api/services.hpp"
#include "core/error.hpp"
#include "net/json_rpc.hpp"
#include "net/json_writer.hpp"

namespace adit::api {
namespace {

constexpr int rpc_wrong_password = -401;
constexpr int rpc_needs_password = -403;

class RpcConversation final : public Conversation {
public:
    RpcConversation(const Access& access, const RigView& view)
        : access_(access), view_(view), is_authorised_(access.secret.empty()) {}

    void hear(std::string_view bytes) override {
        for (Line& line : reader_.feed(bytes)) lines_.push_back(std::move(line));
    }

    std::optional<Reply> next_reply() override {
        if (lines_.empty()) return std::nullopt;
        const json::object reply = answer_line(lines_.front());
        lines_.pop_front();
        return Reply{net::write_json(reply) + '\n', is_over_};
    }

private:
    json::object answer_line(const Line& line) {
        try {
            if (line.too_long) throw InputError("the line is longer than {} bytes", net::max_line_bytes);
            const json::value request = net::parse_message(line.text);
            return answer(net::Field(request));
        } catch (const InputError& error) {
            // A web page can make a browser post a line of JSON here, but only after a first line that is none.
            is_over_ = true;
            return net::rpc_error(
                nullptr, net::rpc_not_json,
                fmt::format("{}; this port takes lines of JSON-RPC, and HTTP is at --http-port", error.what()));
        }
    }

    json::object answer(net::Field request) {
        const json::value& id = request["id"].value();
        const std::string_view method = request["method"].text();
        if (request["jsonrpc"].text() != "2.0" || method.empty())
            return net::rpc_error(id, net::rpc_bad_request, R"(A request needs "jsonrpc":"2.0" and a method)");
        if (method == "api_authorize") return authorise(request);
        if (!is_authorised_) return net::rpc_error(id, rpc_needs_password, "Authorization needed");
        if (method == "miner_ping") return net::rpc_result(id, "pong");
        if (method == "miner_getstat1") return net::rpc_result(id, ethminer_stat1(view_.snapshot));
        if (method == "miner_getstatdetail") return net::rpc_result(id, ethminer_stat_detail(view_.snapshot));
        if (method == "miner_getconnections") return net::rpc_result(id, ethminer_connections(view_.snapshot));
        if (method == "miner_pausegpu") return pause(request);
        return net::rpc_error(id, net::rpc_no_such_method, "Method not found");
    }

    json::object authorise(net::Field request) {
        const json::value& id = request["id"].value();
        is_authorised_ = access_.secret.empty() || access_.is_secret(request["params"]["psw"].text());
        is_over_ = !is_authorised_;
        return is_authorised_ ? net::rpc_result(id, true) : net::rpc_error(id, rpc_wrong_password, "Invalid password");
    }

    json::object pause(net::Field request) const {
        const json::value& id = request["id"].value();
        if (!access_.allows_control())
            return net::rpc_error(id, net::rpc_no_such_method,
                                  "Method not available: it needs --api-password and a positive port");
        const std::optional<bool> is_paused = request["params"]["pause"].flag();
        if (!is_paused) return net::rpc_error(id, net::rpc_bad_parameters, "pause must be true or false");
        const net::Field index = request["params"]["index"];
        if (!index->is_null() && !view_.snapshot.has_device(index.number()))
            return net::rpc_error(id, net::rpc_bad_parameters, "index must be the _index of a device");
        view_.set_paused(*is_paused, index.number());
        return net::rpc_result(id, true);
    }

    const Access& access_;
    const RigView& view_;
    LineSplitter reader_ = net::message_splitter();
    std::deque<Line> lines_;
    bool is_authorised_;
    bool is_over_ = false;
};

}  // namespace

std::unique_ptr<Conversation> rpc_conversation(const Access& access, const RigView& view) {
    return std::make_unique<RpcConversation>(access, view);
}

}  // namespace adit::api
