// The native half of the Node package. index.js checks every argument, and is its only caller.
//
// Shares come as one string and verdicts go back as JSON, which costs the event loop far less than a Node-API call for
// each member. Each slow call has its own thread, since on libuv's four a light cache would hold up files and DNS.
#include <functional>
#include <future>
#include <optional>
#include <thread>

#define NAPI_VERSION 8
#include <adit/adit.hpp>
#include <node_api.h>

#include "wire.hpp"

namespace adit::node {
namespace {

void check(napi_status status) {
    if (status != napi_ok) throw std::runtime_error("a call of Node-API gave status " + std::to_string(status));
}

/// Calls a function whose last argument takes its result.
template <class Result = napi_value, class Function, class... Arguments>
Result result_of(Function function, Arguments... arguments) {
    Result result{};
    check(function(arguments..., &result));
    return result;
}

napi_value string_for(napi_env env, std::string_view text) {
    return result_of(napi_create_string_utf8, env, text.data(), text.size());
}

/// A verifier that its calls own together with JavaScript.
struct Shared {
    std::optional<libadit::Verifier> verifier;
    std::promise<void> end;

    ~Shared() {
        verifier.reset();
        end.set_value();
    }
};

/// What JavaScript holds.
struct Handle {
    std::shared_ptr<Shared> shared = std::make_shared<Shared>();
    std::future<void> end = shared->end.get_future();

    const std::shared_ptr<Shared>& open() const {
        if (!shared) throw std::runtime_error("the verifier is closed");
        return shared;
    }
};

/// The arguments of a call from JavaScript. The first is a Handle, where there are any.
class Call {
public:
    Call(napi_env env, napi_callback_info info) : env_(env) {
        size_t count = values_.size();
        check(napi_get_cb_info(env, info, &count, values_.data(), nullptr, nullptr));
    }

    napi_env env() const { return env_; }
    Handle& handle() const {
        return *static_cast<Handle*>(result_of<void*>(napi_get_value_external, env_, values_[0]));
    }
    const libadit::Verifier& verifier() const { return handle().open()->verifier.value(); }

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

/// Runs a task on a thread, and resolves a promise with the JSON that it gives, or with that of its failure.
class Job {
public:
    using Task = std::function<std::string(Shared&)>;

    static napi_value start(const Call& call, Task task) {
        auto owned = std::make_unique<Job>();
        napi_value promise = result_of(napi_create_promise, call.env(), &owned->deferred_);
        owned->way_back_ = result_of<napi_threadsafe_function>(napi_create_threadsafe_function, call.env(), nullptr,
                                                               nullptr, string_for(call.env(), "adit"), 0, 1,
                                                               owned.get(), finish, owned.get(), resolve);
        Job* const job = owned.release();  // It is finish()'s now.
        try {
            job->thread_ = std::jthread(&Job::run, job, std::move(task), call.handle().open());
        } catch (...) {
            napi_release_threadsafe_function(job->way_back_, napi_tsfn_release);
            throw;
        }
        return promise;
    }

private:
    void run(const Task& task, std::shared_ptr<Shared> shared) {
        try {
            json_ = task(*shared);
        } catch (const libadit::Error& error) {
            json_ = failure_json(error.status(), error.what());
        } catch (const std::bad_alloc&) {
            json_ = failure_json(ADIT_OUT_OF_MEMORY, "out of memory");
        }
        shared.reset();
        if (napi_call_threadsafe_function(way_back_, nullptr, napi_tsfn_nonblocking) != napi_closing)
            napi_release_threadsafe_function(way_back_, napi_tsfn_release);
    }

    /// There is no `env`, and no job either, once its worker thread has ended.
    static void resolve(napi_env env, napi_value, void* context, void*) {
        if (env == nullptr) return;
        const Job& job = *static_cast<Job*>(context);
        napi_value json = nullptr;
        if (napi_create_string_latin1(env, job.json_.data(), job.json_.size(), &json) == napi_ok)
            napi_resolve_deferred(env, job.deferred_, json);
    }

    static void finish(napi_env, void* job, void*) { delete static_cast<Job*>(job); }

    napi_deferred deferred_ = nullptr;
    napi_threadsafe_function way_back_ = nullptr;
    std::string json_;
    std::jthread thread_;  ///< Last, since it uses the rest.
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
    auto handle = std::make_unique<Handle>();
    const auto collect = [](auto, void* held, void*) { delete static_cast<Handle*>(held); };
    napi_value external = result_of(napi_create_external, call.env(), handle.get(), collect, nullptr);
    std::ignore = handle.release();
    return external;
}

napi_value open_verifier(const Call& call) {
    libadit::Options options{.memory_budget = call.number(1),
                             .threads = static_cast<std::uint32_t>(call.number(2)),
                             .backend = static_cast<adit_backend>(call.number(3)),
                             .device = static_cast<std::uint32_t>(call.number(4)),
                             .refuse_early = call.number(6) != 0};
    return Job::start(call, [options, kernel_cache = call.text(5)](Shared& shared) mutable {
        options.kernel_cache = kernel_cache.c_str();
        shared.verifier.emplace(options);
        return "{}";
    });
}

/// Waits for the calls that are running.
napi_value close_verifier(const Call& call) {
    call.handle().shared.reset();
    call.handle().end.wait();
    return nullptr;
}

napi_value prepare(const Call& call) {
    return Job::start(call, [algorithm = call.text(1), height = call.number(2)](const Shared& shared) {
        shared.verifier->prepare(algorithm, height);
        return "{}";
    });
}

napi_value is_prepared(const Call& call) {
    return result_of(napi_get_boolean, call.env(), call.verifier().is_prepared(call.text(1), call.number(2)));
}

napi_value memory_used(const Call& call) {
    return result_of(napi_create_double, call.env(), static_cast<double>(call.verifier().memory_used()));
}

napi_value verify(const Call& call) {
    return Job::start(call, [text = call.text(1)](const Shared& shared) {
        return verdicts_json(shared.verifier->verify_text_batch(shares_in(text)));
    });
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
