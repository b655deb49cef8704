// The native half of the Node package. index.js checks every argument, and is its only caller.
//
// Shares come as one string and verdicts go back as another, which costs the event loop far less than a Node-API call
// for each member.
#include "handle.hpp"

namespace adit::node {
namespace {

/// The arguments of a call from JavaScript. The first is a Handle, where there are any.
class Call {
public:
    Call(napi_env env, napi_callback_info info) : env_(env) {
        size_t count = values_.size();
        check(napi_get_cb_info(env, info, &count, values_.data(), nullptr, nullptr));
    }

    napi_env env() const { return env_; }
    Handle& handle() const { return Handle::of(env_, values_[0]); }
    napi_value start(Handle::Task task) const { return handle().start(env_, std::move(task)); }

    std::uint64_t number(size_t place) const {
        return result_of<std::int64_t>(napi_get_value_int64, env_, values_.at(place));
    }

    std::string text(size_t place) const {
        std::string text(result_of<size_t>(napi_get_value_string_utf8, env_, values_.at(place), nullptr, 0), '\0');
        check(napi_get_value_string_utf8(env_, values_.at(place), text.data(), text.size() + 1, nullptr));
        return text;
    }

private:
    napi_env env_;
    std::array<napi_value, 7> values_{};
};

napi_value version(const Call& call) {
    return string_for(call.env(), adit_version());
}

napi_value algorithms(const Call& call) {
    napi_value list = result_of(napi_create_array, call.env());
    std::uint32_t index = 0;
    for (const std::string_view name : libadit::algorithms())
        check(napi_set_element(call.env(), list, index++, string_for(call.env(), name)));
    return list;
}

napi_value make_handle(const Call& call) {
    return Handle::make(call.env());
}

napi_value open_verifier(const Call& call) {
    libadit::Options options{.memory_budget = call.number(1),
                             .threads = static_cast<std::uint32_t>(call.number(2)),
                             .backend = static_cast<adit_backend>(call.number(3)),
                             .device = static_cast<std::uint32_t>(call.number(4)),
                             .refuse_early = call.number(6) != 0};
    return call.start([options, kernel_cache = call.text(5)](auto& verifier) mutable {
        options.kernel_cache = kernel_cache.c_str();
        verifier.emplace(options);
        return outcome(ADIT_OK);
    });
}

napi_value close_verifier(const Call& call) {
    call.handle().close();
    return nullptr;
}

napi_value prepare(const Call& call) {
    return call.start([algorithm = call.text(1), height = call.number(2)](const auto& verifier) {
        verifier->prepare(algorithm, height);
        return outcome(ADIT_OK);
    });
}

napi_value is_prepared(const Call& call) {
    return result_of(napi_get_boolean, call.env(), call.handle().verifier().is_prepared(call.text(1), call.number(2)));
}

napi_value memory_used(const Call& call) {
    return result_of(napi_create_double, call.env(), static_cast<double>(call.handle().verifier().memory_used()));
}

napi_value verify(const Call& call) {
    return call.start(
        [text = call.text(1)](const auto& verifier) { return outcome(verifier->verify_text_batch(shares_in(text))); });
}

template <napi_value (*Function)(const Call&)>
napi_property_descriptor method(const char* name) {
    return {.utf8name = name, .method = [](napi_env env, napi_callback_info info) -> napi_value {
                try {
                    return Function(Call(env, info));
                } catch (const std::exception& error) {
                    napi_throw_error(env, "FAILED", error.what());
                    return nullptr;
                }
            }};
}

}  // namespace
}  // namespace adit::node

NAPI_MODULE_INIT() {
    using namespace adit::node;
    const std::array methods{
        method<version>("version"),        method<algorithms>("algorithms"),  method<make_handle>("makeHandle"),
        method<open_verifier>("open"),     method<close_verifier>("close"),   method<prepare>("prepare"),
        method<is_prepared>("isPrepared"), method<memory_used>("memoryUsed"), method<verify>("verify")};
    return napi_define_properties(env, exports, methods.size(), methods.data()) == napi_ok ? exports : nullptr;
}
