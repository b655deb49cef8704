#pragma once

#include "net/json.hpp"

namespace adit::net {

inline constexpr int rpc_not_json = -32700;
inline constexpr int rpc_bad_request = -32600;
inline constexpr int rpc_no_such_method = -32601;
inline constexpr int rpc_bad_parameters = -32602;

/// The members that an answer has beside its id and its result or error.
enum class RpcStyle {
    standard,  ///< "jsonrpc":"2.0"
    stratum,   ///< That, and a null for the one of result and error that it lacks.
    bare,      ///< None, and no result that is null.
};

json::object rpc_result(const json::value& id, json::value result, RpcStyle style = RpcStyle::standard);
json::object rpc_error(const json::value& id, int code, std::string_view message, RpcStyle style = RpcStyle::standard);

}  // namespace adit::net
