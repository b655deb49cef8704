#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "napi.hpp"
#include "wire.hpp"

namespace adit::node {

/// A verifier and the threads that run its calls. On libuv's four, a light cache would hold up files and DNS.
/// Only JavaScript's thread calls it.
class Handle {
public:
    /// Gives an outcome(). The first task makes the verifier, and no other is started before that has ended.
    using Task = std::function<std::string(std::optional<libadit::Verifier>&)>;

    /// It lives until it has been closed and JavaScript has let go of it, or until its environment ends.
    static napi_value make(napi_env env) {
        using Owner = std::shared_ptr<Handle>;
        const auto handle = std::make_shared<Handle>();
        const auto collect = [](auto, void* owner, void*) { delete static_cast<Owner*>(owner); };
        const auto finish = [](napi_env, void* held, void*) {
            const std::unique_ptr<Owner> owner(static_cast<Owner*>(held));
            (*owner)->stop();
        };
        handle->way_back_ = result_of<napi_threadsafe_function>(napi_create_threadsafe_function, env, nullptr, nullptr,
                                                                string_for(env, "adit"), 0, 1, new Owner(handle),
                                                                finish, handle.get(), resolve);
        check(napi_unref_threadsafe_function(env, handle->way_back_));
        return result_of(napi_create_external, env, new Owner(handle), collect, nullptr);
    }

    static Handle& of(napi_env env, napi_value external) {
        Handle& handle =
            **static_cast<std::shared_ptr<Handle>*>(result_of<void*>(napi_get_value_external, env, external));
        if (handle.way_back_ == nullptr) throw std::runtime_error("the verifier is closed");
        return handle;
    }

    const libadit::Verifier& verifier() const { return verifier_.value(); }

    /// A promise of the task's outcome, or that of its failure. It keeps the process alive.
    napi_value start(napi_env env, Task task) {
        if (threads_.size() <= unresolved_ && threads_.size() < most_threads)
            threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
        auto job = std::make_unique<Job>(Job{.task = std::move(task)});
        napi_value promise = result_of(napi_create_promise, env, &job->deferred);
        {
            const std::scoped_lock lock(mutex_);
            jobs_.push_back(std::move(job));
        }
        has_job_.notify_one();
        if (unresolved_++ == 0) check(napi_ref_threadsafe_function(env, way_back_));
        return promise;
    }

    /// Waits for the tasks that are running, and drops the others.
    void close() { check(napi_release_threadsafe_function(stop(), napi_tsfn_release)); }

private:
    struct Job {
        Task task;
        napi_deferred deferred = nullptr;
        std::string outcome;
    };

    /// So many calls can wait for light caches before any other has to wait for them.
    static constexpr size_t most_threads = 32;

    napi_threadsafe_function stop() {
        for (std::jthread& thread : threads_) thread.request_stop();
        threads_.clear();
        verifier_.reset();
        return std::exchange(way_back_, nullptr);
    }

    void work(const std::stop_token& stop) {
        for (;;) {
            std::unique_lock lock(mutex_);
            if (!has_job_.wait(lock, stop, [&] { return !jobs_.empty(); }) || stop.stop_requested()) return;
            std::unique_ptr<Job> job = std::move(jobs_.front());
            jobs_.pop_front();
            lock.unlock();
            job->outcome = outcome_of(job->task);
            if (napi_call_threadsafe_function(way_back_, job.get(), napi_tsfn_nonblocking) != napi_ok) return;
            std::ignore = job.release();  // It is resolve()'s now.
        }
    }

    std::string outcome_of(const Task& task) {
        try {
            return task(verifier_);
        } catch (const libadit::Error& error) {
            return outcome(error.status(), error.what());
        } catch (const std::bad_alloc&) {
            return outcome(ADIT_OUT_OF_MEMORY, "out of memory");
        }
    }

    /// There is no `env`, and perhaps no handle, once JavaScript's thread is ending.
    static void resolve(napi_env env, napi_value, void* context, void* done) {
        const std::unique_ptr<Job> job(static_cast<Job*>(done));
        if (env == nullptr) return;
        Handle& handle = *static_cast<Handle*>(context);
        if (--handle.unresolved_ == 0 && handle.way_back_ != nullptr)
            napi_unref_threadsafe_function(env, handle.way_back_);
        napi_value bytes = nullptr;
        if (napi_create_string_latin1(env, job->outcome.data(), job->outcome.size(), &bytes) == napi_ok)
            napi_resolve_deferred(env, job->deferred, bytes);
    }

    std::optional<libadit::Verifier> verifier_;
    napi_threadsafe_function way_back_ = nullptr;  ///< Null once closed.
    size_t unresolved_ = 0;
    std::mutex mutex_;
    std::condition_variable_any has_job_;
    std::deque<std::unique_ptr<Job>> jobs_;
    std::vector<std::jthread> threads_;  ///< Last, since they use the rest.
};

}  // namespace adit::node
