#include "pool/client.hpp"

#include <mutex>

#include <fmt/core.h>

#include "pool/adviser.hpp"
#include "pool/link.hpp"
#include "pool/rotation.hpp"

namespace adit::pool {
namespace {

/// How long a backup stays connected after we have left it, for the shares that the devices still find for it.
constexpr Duration leaving_time = std::chrono::seconds(5);
constexpr Duration stopping_time = std::chrono::milliseconds(500);

Rotation::Progress progress_of(const Ending& ending) {
    if (ending.was_stable) return Rotation::Progress::stable;
    return ending.worked ? Rotation::Progress::worked : Rotation::Progress::none;
}

}  // namespace

/// Up to three pools are connected at once: the one that is mined, a better one being tried, and the one just left.
struct Client::State {
    /// A link, and what of its news the user gets to hear.
    struct Slot final : Listener {
        Slot(State& client, size_t pool_index, bool is_scout)
            : state(client),
              index(pool_index),
              link(state.context, index, state.memories[index], is_scout, *this,
                   [this](const Ending& ending) { state.on_end(*this, ending); }) {}

        bool is_mined() const { return this == state.mined.get(); }

        void on_connected(const PoolInUse& pool) override {
            if (this == state.scout.get()) state.promote_scout();
            if (!is_mined()) return;
            state.listener.on_connected(pool);
            state.schedule_scout();
        }
        void on_job(const JobPtr& job) override {
            if (is_mined()) state.listener.on_job(job);
        }
        void on_work_lost() override {
            if (is_mined()) state.listener.on_work_lost();
        }
        void on_verdict(const Verdict& verdict) override {
            state.listener.on_verdict(verdict);
            if (const auto advice = state.advisers[index].advice_after(verdict)) on_note(Severity::warning, *advice);
            state.stop_if_settled();
        }
        void on_note(Severity severity, const std::string& text) override {
            state.listener.on_note(is_mined() ? severity : Severity::detail,
                                   fmt::format("{}: {}", link.address().text(), text));
        }

        State& state;
        size_t index;
        Link link;
    };

    State(ClientSettings settings, Listener& user)
        : context(std::move(settings)),
          listener(user),
          rotation(context.settings),
          memories(context.settings.pools.size()),
          advisers(context.settings.pools.size()) {}

    void connect(size_t index) {
        listener.on_connecting(index, context.settings.pools[index].address);
        mined = std::make_unique<Slot>(*this, index, false);
    }

    void on_end(Slot& slot, const Ending& ending) {
        if (&slot == left.get()) {
            left.reset();
            return;
        }
        if (&slot == scout.get()) {
            on_scout_failure(ending);
            return;
        }
        const Failure failure{.index = slot.index, .address = slot.link.address(), .reason = ending.reason};
        mined.reset();
        scout.reset();
        scout_timer.cancel();
        if (!is_stopping) fail_over(failure, ending);
    }

    void fail_over(Failure failure, const Ending& ending) {
        const auto step = rotation.after_failure(failure.index, progress_of(ending), ending.is_lasting);
        failure.next_index = step ? step->index : failure.index;
        failure.pause = step ? step->pause : Duration();
        listener.on_failure(failure);
        if (step) {
            retry_timer.start(step->pause, [this, index = step->index] { connect(index); });
            return;
        }
        hang_up(left);
        has_given_up = true;
        listener.on_gave_up();
    }

    void schedule_scout() {
        if (mined->index == 0 || scout || is_stopping || context.settings.return_interval <= Duration()) return;
        scout_timer.start(context.settings.return_interval, [this] { scout = std::make_unique<Slot>(*this, 0, true); });
    }

    void on_scout_failure(const Ending& ending) {
        scout->on_note(Severity::detail, "still out of use: " + ending.reason);
        const size_t next = scout->index + 1;
        scout.reset();
        if (next < mined->index)
            scout = std::make_unique<Slot>(*this, next, true);
        else
            schedule_scout();
    }

    void promote_scout() {
        hang_up(left);
        left = std::move(mined);
        mined = std::move(scout);
        leaving_timer.start(leaving_time, [this] { hang_up(left); });
    }

    static Session* session_of(const std::unique_ptr<Slot>& slot) { return slot ? slot->link.session() : nullptr; }

    static void hang_up(std::unique_ptr<Slot>& slot) {
        if (Session* session = session_of(slot)) session->end("we hung up");
        slot.reset();
    }

    void submit(Share share) {
        Session* session = session_of(left);
        if (!session || !session->book().knows(share.job)) session = session_of(mined);
        if (session) {
            session->submit(std::move(share));
            return;
        }
        if (has_given_up) return;
        listener.on_verdict({.share = std::move(share),
                             .outcome = Outcome::dropped,
                             .stale = true,
                             .reason = "its connection has gone"});
    }

    void begin_to_stop() {
        is_stopping = true;
        scout.reset();
        retry_timer.cancel();
        scout_timer.cancel();
        stop_timer.start(stopping_time, [this] { finish(); });
        stop_if_settled();
    }

    void stop_if_settled() {
        const auto is_waiting = [](const Session* session) { return session && session->book().has_open_shares(); };
        if (is_stopping && !is_waiting(session_of(mined)) && !is_waiting(session_of(left)))
            stop_timer.start({}, [this] { finish(); });
    }

    void finish() {
        hang_up(left);
        hang_up(mined);
        context.loop.quit();
    }

    Context context;
    Listener& listener;
    Rotation rotation;
    std::vector<PoolMemory> memories;
    std::vector<AlgorithmAdviser> advisers;
    std::unique_ptr<Slot> mined;
    std::unique_ptr<Slot> scout;
    std::unique_ptr<Slot> left;
    net::Timer retry_timer{context.loop};
    net::Timer scout_timer{context.loop};
    net::Timer leaving_timer{context.loop};
    net::Timer stop_timer{context.loop};
    bool is_stopping = false;
    bool has_given_up = false;
    std::once_flag stopped;
    std::atomic<bool> takes_shares = true;
};

Client::Client(ClientSettings settings, Listener& listener) {
    validate(settings);
    state_ = std::make_unique<State>(std::move(settings), listener);
    state_->context.loop.post([state = state_.get()] { state->connect(0); });
    state_->context.loop.start();
}

Client::~Client() {
    stop();
}

void Client::submit(Share share) {
    if (!state_->takes_shares) return;
    state_->context.loop.post([state = state_.get(), share = std::move(share)] { state->submit(share); });
}

void Client::set_hashrate(double hashes_per_second) {
    state_->context.hashrate = hashes_per_second;
}

void Client::stop() {
    std::call_once(state_->stopped, [state = state_.get()] {
        state->takes_shares = false;
        state->context.loop.post([state] { state->begin_to_stop(); });
        state->context.loop.join();
    });
}

}  // namespace adit::pool
