#pragma once

#include <stdexcept>
#include <string>

#define NAPI_VERSION 8
#include <node_api.h>

// Node-API with exceptions.
namespace adit::node {

inline void check(napi_status status) {
    if (status != napi_ok) throw std::runtime_error("a call of Node-API gave status " + std::to_string(status));
}

/// Calls a function whose last argument takes its result.
template <class Result = napi_value, class Function, class... Arguments>
Result result_of(Function function, Arguments... arguments) {
    Result result{};
    check(function(arguments..., &result));
    return result;
}

inline napi_value string_for(napi_env env, std::string_view text) {
    return result_of(napi_create_string_utf8, env, text.data(), text.size());
}

}  // namespace adit::node
