#pragma once

#include <mutex>

#include "net/wire.hpp"
#include "pool/conversation.hpp"

namespace adit::pool {

using namespace std::chrono_literals;
using test::eventually;
using test::Port;
using test::Wire;

/// Short pauses, and deadlines that only a test that shortens one will meet.
ClientSettings test_settings(std::vector<PoolSettings> pools);

/// A client whose news is kept for the test to wait on.
class Rig final : Listener {
public:
    struct News {
        std::vector<PoolInUse> connections;
        std::vector<Failure> failures;
        std::vector<JobPtr> jobs;
        std::vector<Verdict> verdicts;
        std::vector<std::string> notes;
        std::vector<std::string> doubts;
        size_t losses = 0;
        bool gave_up = false;
    };

    explicit Rig(ClientSettings settings) : client_(std::move(settings), *this) {}
    explicit Rig(const PoolSettings& pool) : Rig(test_settings({pool})) {}

    Client& client() { return client_; }
    void submit(const JobPtr& job, u64 nonce = 1) { client_.submit({.job = job, .nonce = job->nonces.prefix | nonce}); }

    News news() const;

    /// Each waits for the item with this index, and throws if it does not come.
    PoolInUse connection(size_t index) const { return await(&News::connections, index); }
    Failure failure(size_t index) const { return await(&News::failures, index); }
    JobPtr job(size_t index) const { return await(&News::jobs, index); }
    Verdict verdict(size_t index) const { return await(&News::verdicts, index); }

    /// These wait too, for any job or note that fits.
    JobPtr job_with_id(std::string_view id) const;
    bool gets_note(std::string_view part) const;

    /// Every text that the client has given out.
    std::string all_text() const;

private:
    template <class T>
    T await(std::vector<T> News::* list, size_t index) const {
        if (!eventually([&] { return (news().*list).size() > index; }))
            throw std::runtime_error("the client never said that; it said:\n" + all_text());
        return (news().*list)[index];
    }

    template <class T>
    void record(std::vector<T>& list, const T& item) {
        const std::scoped_lock lock(mutex_);
        list.push_back(item);
    }

    void on_connected(const PoolInUse& pool) override { record(news_.connections, pool); }
    void on_failure(const Failure& failure) override { record(news_.failures, failure); }
    void on_job(const JobPtr& job) override { record(news_.jobs, job); }
    void on_verdict(const Verdict& verdict) override { record(news_.verdicts, verdict); }
    void on_note(Severity, const std::string& text) override { record(news_.notes, text); }
    void on_doubt(const std::string& cause) override { record(news_.doubts, cause); }
    void on_work_lost() override;
    void on_gave_up() override;

    mutable std::mutex mutex_;
    News news_;
    Client client_;
};

/// Each plays a pool up to the end of the login, and sends the job with this mark.
Wire serve_cryptonote(Wire wire, int mark = 1);
Wire serve_stratum1(Wire wire, int mark = 1);
Wire serve_eth_proxy(Wire wire, int mark = 1);

/// Answers the next request, which has this method, with an error.
void refuse_next(Wire& wire, std::string_view method, std::string_view message);

}  // namespace adit::pool
