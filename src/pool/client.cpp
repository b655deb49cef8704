#include "pool/client.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include <fmt/core.h>

#include "pool/health.hpp"
#include "pool/link.hpp"
#include "pool/rotation.hpp"

namespace adit::pool {
namespace {

/// How long a backup stays connected after we have left it, for the shares that the devices still find for it.
constexpr Duration leaving_time = std::chrono::seconds(5);
constexpr Duration stopping_time = std::chrono::milliseconds(500);
constexpr Duration stopping_time_with_block = std::chrono::seconds(5);

Rotation::Progress progress_of(const Ending& ending) {
    if (ending.was_stable) return Rotation::Progress::stable;
    return ending.worked ? Rotation::Progress::worked : Rotation::Progress::none;
}

}  // namespace

/// Connected at once are the pool that is mined, any better ones that are being looked at, and the one just left.
struct Client::State {
    /// A link, and what of its news the user gets to hear.
    struct Slot final : Listener {
        Slot(State& client, size_t pool_index, bool is_scout)
            : state(client),
              index(pool_index),
              health(state.healths[index]),
              work_deadline(state.context.loop),
              link(state.context, index, state.memories[index], is_scout, *this,
                   [this](const Ending& ending) { state.on_end(*this, ending); }) {}

        bool is_mined() const { return this == state.mined.get(); }

        void on_connected(const PoolInUse& pool) override {
            unannounced = pool;
            health.saw_protocol(pool.protocol);
            is_new_connection = true;
        }
        void on_job(const JobPtr& job) override {
            health.saw_job(*job, std::exchange(is_new_connection, false), Clock::now());
            if (const auto deadline = health.fresh_work_deadline())
                work_deadline.start(*deadline - Clock::now(), [this] { judge(); });
            if (state.is_scout(*this) && !health.has_failed(Clock::now()) && !health.is_stuck()) state.promote(index);
            if (!is_mined()) return;
            if (const auto pool = std::exchange(unannounced, std::nullopt)) state.announce(*pool);
            has_work = true;
            state.listener.on_job(job);
            state.tell_doubt();
        }
        void on_work_lost() override {
            has_work = false;
            if (is_mined()) state.listener.on_work_lost();
        }
        void on_verdict(const Verdict& verdict) override {
            // What a node's stratum port has missed may be a block.
            Courier* courier = state.courier_of(verdict.share.job);
            const bool is_lost = verdict.outcome == Outcome::unanswered || verdict.outcome == Outcome::dropped;
            if (courier && is_lost && !verdict.stale)
                courier->deliver(verdict.share);
            else
                record(verdict);
        }
        void record(const Verdict& verdict) {
            state.listener.on_verdict(verdict);
            was_credited |= verdict.outcome == Outcome::accepted;
            // A share of an earlier connection's job says nothing of this pool.
            const bool is_ours = verdict.outcome != Outcome::dropped || link.session()->book().knows(verdict.share.job);
            if (is_mined() && is_ours && !state.is_stopping) {
                health.saw_verdict(verdict, Clock::now());
                state.tell_doubt();
                judge();
            }
            state.stop_if_settled();
        }
        void on_doubt(const std::string& cause) override {
            session_doubt = cause;
            state.tell_doubt();
        }
        void on_note(Severity severity, const std::string& text) override {
            state.listener.on_note(is_mined() ? severity : Severity::detail,
                                   fmt::format("{}: {}", link.address().text(), text));
        }

        void judge() {
            if (link.session() && health.has_failed(Clock::now())) link.session()->end(health.doubt(), true);
        }

        State& state;
        size_t index;
        Health& health;
        net::Timer work_deadline;
        std::optional<PoolInUse> unannounced;
        std::string session_doubt;
        bool is_new_connection = false;
        bool has_work = false;
        bool was_credited = false;
        Link link;
    };

    State(ClientSettings settings, Listener& user)
        : context(std::move(settings)),
          listener(user),
          rotation(context.settings),
          memories(context.settings.pools.size()),
          healths(context.settings.pools.size(), Health(context.settings)),
          scouts(context.settings.pools.size()) {
        for (size_t index = 0; index < scouts.size(); ++index) context.couriers.push_back(make_courier(index));
    }

    std::unique_ptr<Courier> make_courier(size_t index) {
        const PoolSettings& pool = context.settings.pools[index];
        // Getwork confirms its solutions by itself, since it also serves pools.
        if (!is_node(pool) || settled_protocol(pool) == Protocol::getwork) return nullptr;
        const auto on_setback = [this, &pool](const std::string& warning) {
            listener.on_note(Severity::warning, fmt::format("{}: {}", pool.address.text(), warning));
        };
        const auto on_clear = [this, index] {
            for (const auto* slot : {&mined, &left, &scouts[index]})
                if (session_of(*slot) && (*slot)->index == index) session_of(*slot)->resume_polls();
        };
        return std::make_unique<Courier>(
            context.loop, context.settings, pool,
            Courier::Callbacks{.on_verdict = [this, index](const Verdict& verdict) { on_delivery(index, verdict); },
                               .on_setback = on_setback,
                               .on_clear = on_clear});
    }

    Courier* courier_of(const JobPtr& job) const {
        for (const auto& courier : context.couriers)
            if (courier && courier->knows(job)) return courier.get();
        return nullptr;
    }

    bool has_blocks() const {
        return std::ranges::any_of(context.couriers, [](const auto& one) { return one && one->has_blocks(); });
    }

    void on_delivery(size_t index, const Verdict& verdict) {
        if (session_of(mined) && mined->index == index && verdict.outcome != Outcome::dropped)
            mined->record(verdict);
        else
            listener.on_verdict(verdict);
        stop_if_settled();
    }

    /// The user stops us on hearing it, so a block on its way goes first.
    void tell_of_giving_up() {
        if (has_blocks())
            retry_timer.start(stopping_time, [this] { tell_of_giving_up(); });
        else
            listener.on_gave_up();
    }

    void connect(size_t index) {
        listener.on_connecting(index, context.settings.pools[index].address);
        scouts[index].reset();
        mined = std::make_unique<Slot>(*this, index, false);
    }

    void announce(const PoolInUse& pool) {
        listener.on_connected(pool);
        if (std::exchange(last_announced, pool.index) != pool.index) schedule_scouts();
    }

    void tell_doubt() {
        std::string cause = mined ? mined->health.doubt() : "";
        if (mined && !mined->session_doubt.empty()) cause = mined->session_doubt;
        if (!cause.empty()) cause = fmt::format("pool {}: {}", mined->link.address().text(), cause);
        if (std::exchange(doubt, cause) != cause) listener.on_doubt(cause);
    }

    void on_end(Slot& slot, Ending ending) {
        if (&slot == left.get()) {
            left.reset();
        } else if (is_scout(slot)) {
            slot.on_note(Severity::detail, "still out of use: " + ending.reason);
            scouts[slot.index].reset();
        } else {
            fail_over(std::move(ending));
        }
    }

    void fail_over(Ending ending) {
        const std::unique_ptr<Slot> slot = std::move(mined);
        if (is_stopping) return;
        // The connection may have ended of itself, and its last shares have tipped the scale.
        const bool has_failed = ending.saw_job && slot->health.has_failed(Clock::now());
        if (has_failed && !ending.is_lasting) ending.reason += ", and " + slot->health.doubt();
        const auto step = rotation.after_failure(slot->index, progress_of(ending), ending.is_lasting || has_failed);
        if (has_failed || (ending.worked && step && step->index != slot->index))
            slot->health.leave(Clock::now(), slot->health.is_stuck() || slot->was_credited);
        listener.on_failure({.index = slot->index,
                             .address = slot->link.address(),
                             .reason = ending.reason,
                             .next_index = step ? step->index : slot->index,
                             .pause = step ? step->pause : Duration()});
        tell_doubt();
        if (step) {
            retry_timer.start(step->pause, [this, index = step->index] { connect(index); });
            return;
        }
        end_scouting();
        hang_up(left);
        has_given_up = true;
        tell_of_giving_up();
    }

    bool is_scout(const Slot& slot) const { return &slot == scouts[slot.index].get(); }

    /// Whether we would leave the pool that is mined for this one, once it shows fresh work.
    bool is_preferred(size_t index) const {
        const auto now = Clock::now();
        if (!mined || index == mined->index || healths[index].is_barred(now)) return false;
        return index < mined->index || mined->health.is_barred(now) || mined->health.is_stuck();
    }

    void schedule_scouts() {
        if (is_stopping || context.settings.return_interval <= Duration()) return;
        scout_timer.start(context.settings.return_interval, [this] {
            for (size_t index = 0; index < scouts.size(); ++index) {
                if (!is_preferred(index))
                    scouts[index].reset();
                else if (!scouts[index] && mined->has_work)
                    scouts[index] = std::make_unique<Slot>(*this, index, true);
            }
            schedule_scouts();
        });
    }

    void end_scouting() {
        scout_timer.cancel();
        for (auto& scout : scouts) scout.reset();
    }

    void promote(size_t index) {
        if (!is_preferred(index)) return;
        hang_up(left);
        left = std::move(mined);
        mined = std::move(scouts[index]);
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
        Courier* courier = courier_of(share.job);
        const bool has_stratum = session && !session->leaves_shares_to_courier() && session->book().knows(share.job);
        if (courier && !has_stratum && !has_given_up) {
            courier->deliver(std::move(share));
            return;
        }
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
        end_scouting();
        retry_timer.cancel();
        stop_timer.start(has_blocks() ? stopping_time_with_block : stopping_time, [this] { finish(); });
        stop_if_settled();
    }

    void stop_if_settled() {
        const auto is_waiting = [](const Session* session) { return session && session->book().has_open_shares(); };
        if (is_stopping && !has_blocks() && !is_waiting(session_of(mined)) && !is_waiting(session_of(left)))
            stop_timer.start({}, [this] { finish(); });
    }

    void finish() {
        hang_up(left);
        hang_up(mined);
        for (const auto& courier : context.couriers)
            if (courier) courier->give_up("adit stopped first");
        context.loop.quit();
    }

    Context context;
    Listener& listener;
    Rotation rotation;
    std::vector<PoolMemory> memories;
    std::vector<Health> healths;
    std::unique_ptr<Slot> mined;
    std::vector<std::unique_ptr<Slot>> scouts;  ///< By the index of their pool.
    std::unique_ptr<Slot> left;
    std::optional<size_t> last_announced;
    std::string doubt;  ///< As the listener last heard it.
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
