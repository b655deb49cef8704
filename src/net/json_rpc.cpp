#include "net/json_rpc.hpp"

namespace adit::net {
namespace {

json::object rpc_answer(const json::value& id, RpcStyle style) {
    json::object answer{{"id", id}};
    if (style != RpcStyle::bare) answer["jsonrpc"] = "2.0";
    if (style == RpcStyle::stratum) answer.insert({{"result", nullptr}, {"error", nullptr}});
    return answer;
}

}  // namespace

json::object rpc_result(const json::value& id, json::value result, RpcStyle style) {
    json::object answer = rpc_answer(id, style);
    if (style != RpcStyle::bare || !result.is_null()) answer["result"] = std::move(result);
    return answer;
}

json::object rpc_error(const json::value& id, int code, std::string_view message, RpcStyle style) {
    json::object answer = rpc_answer(id, style);
    answer["error"] = json::object{{"code", code}, {"message", message}};
    return answer;
}

}  // namespace adit::net
