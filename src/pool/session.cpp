#include "pool/session.hpp"

#include <utility>

#include <fmt/core.h>

#include "core/login.hpp"
#include "core/text.hpp"
#include "pool/secret.hpp"

namespace adit::pool {
namespace {

using namespace std::chrono_literals;

/// Real pools send a few jobs a second at most.
constexpr int max_job_burst = 100;
constexpr int max_jobs_per_second = 20;
/// Past that rate, the latest job is handed out this often.
constexpr Duration flood_interval = 250ms;

/// A connection that has worked this long was not refused in some roundabout way.
constexpr Duration stable_lifetime = 10s;

/// A node has no work for a moment now and then, and the last job is good meanwhile.
constexpr u32 max_failed_polls = 3;

/// A node forgets a reported hashrate after about 10 s.
constexpr Duration node_hashrate_interval = 8s;

std::string seconds_text(Duration duration) {
    return fmt::format("{:g} s", std::chrono::duration<double>(duration).count());
}

bool is_same_job(const Job& a, const Job& b) {
    return a.id == b.id && a.work == b.work && a.target == b.target && a.nonces == b.nonces;
}

}  // namespace

Session::Session(Context& context, Plan plan, Listener& listener, std::function<void(const Ending&)> on_end)
    : context_(context),
      timeouts_(context.settings.timeouts),
      plan_(std::move(plan)),
      listener_(listener),
      on_end_(std::move(on_end)),
      dialect_(make_dialect(plan_.protocol, plan_.pool, context.settings.agent)),
      courier_(context.couriers[plan_.index].get()),
      probe_deadline_(context.loop),
      work_deadline_(context.loop),
      share_deadline_(context.loop),
      job_delay_(context.loop),
      heartbeat_(context.loop),
      hashrate_report_(context.loop),
      login_doubt_(context.loop),
      hold_deadline_(context.loop),
      farewell_(context.loop),
      job_rate_(max_job_burst, 1000ms / max_jobs_per_second),
      note_rate_(30, 1s) {
    const Channel::Callbacks callbacks{
        .on_open = [this](const net::Peer& peer) { on_open(peer); },
        .on_message = [this](std::string_view text, std::optional<u64> id) { on_message(text, id); },
        .on_lost = [this](u64 id, const std::string& reason) { handle(dialect_->lose(id, reason)); },
        .on_close = [this](const std::string& reason) { on_close(reason); }};
    channel_ = open_channel(context.loop, context.settings, plan_.pool, plan_.protocol, callbacks);
}

void Session::submit(Share share) {
    if (leaves_shares_to_courier())
        listener_.on_verdict(
            {.share = std::move(share), .outcome = Outcome::dropped, .stale = true, .reason = "its job is too old"});
    else if (const auto dropped = book_.add_share(std::move(share)))
        listener_.on_verdict(*dropped);
    else if (has_ended_)
        listener_.on_verdict(book_.give_up_oldest("its connection has gone", Clock::now()));
    else
        send_shares();
}

void Session::resume_polls() {
    if (has_ended_ || !leaves_shares_to_courier()) return;
    hold_deadline_.cancel();
    for (const event::Send& message : std::exchange(held_, {})) channel_->send(message);
    if (has_work_) poll();
}

void Session::end(const std::string& reason, bool is_lasting) {
    if (std::exchange(has_ended_, true)) return;
    ending_.reason = hide_secrets(reason, plan_.pool);
    if (!has_work_ && !last_warning_.empty() && failed_polls_ < max_failed_polls)
        ending_.reason += "; before that: " + last_warning_;
    if (ending_.opened && !has_heard_message_) ending_.advice = channel_->advice_on_silence();
    ending_.is_lasting = is_lasting;
    ending_.worked = working_since_.has_value();
    // Waiting for a deadline is not working, or a pool that falls silent after each login would never be left.
    ending_.was_stable = working_since_ && last_heard_ - *working_since_ >= stable_lifetime;
    ending_.may_refuse_extranonce = dialect_->may_refuse_extranonce();
    for (net::Timer* timer : {&probe_deadline_, &work_deadline_, &share_deadline_, &job_delay_, &heartbeat_,
                              &hashrate_report_, &login_doubt_, &hold_deadline_})
        timer->cancel();
    lose_work();
    while (book_.has_open_shares())
        listener_.on_verdict(book_.give_up_oldest("the connection ended first", Clock::now()));
    // The owner may destroy us, so it gets copies and nothing of ours is on the stack.
    farewell_.start({}, [on_end = on_end_, ending = ending_] { on_end(ending); });
}

void Session::on_open(const net::Peer& peer) {
    if (has_ended_) return;
    peer_ = peer;
    ending_.opened = true;
    if (const auto timeout = plan_.probe_timeout)
        probe_deadline_.start(*timeout, [this, timeout] { end("no answer within " + seconds_text(*timeout)); });
    handle(dialect_->open());
}

void Session::on_message(std::string_view text, std::optional<u64> request_id) {
    if (has_ended_) return;
    last_heard_ = Clock::now();
    has_heard_message_ = true;
    probe_deadline_.cancel();
    if (!is_working() && !work_deadline_.is_running()) await_work();
    handle(dialect_->receive(text, request_id));
}

void Session::on_close(const std::string& reason) {
    // A pool that hangs up on a quiet miner was there until then. Over HTTP this may be our own deadline.
    if (!uses_http(plan_.protocol)) last_heard_ = Clock::now();
    end(reason);
}

void Session::handle(const Events& events) {
    // A reply may both settle a share and end the connection, and the verdict must not be lost.
    for (const bool hangups : {false, true})
        for (const Event& event : events)
            if (!has_ended_ && std::holds_alternative<event::Hangup>(event) == hangups)
                std::visit([this](const auto& kind) { handle(kind); }, event);
    send_shares();
}

void Session::handle(const event::Send& message) {
    // Each step of the handshake has the whole time for its answer.
    if (!is_authorised_ && message.id != 0) await_work();
    if (holds_polls())
        held_.push_back(message);
    else
        channel_->send(message);
}

void Session::handle(const event::Authorised&) {
    is_authorised_ = true;
    login_doubt_.cancel();
    listener_.on_doubt("");
    if (next_job_) job_delay_.start({}, [this] { hand_out_job(); });
    if (has_heard_message_) await_work();
    note_if_working();
    schedule_heartbeat();
    if (plan_.pool.report_hashrate) schedule_hashrate_report();
}

void Session::handle(const Ticket& ticket) {
    ending_.saw_job = true;
    failed_polls_ = 0;
    // Polls bring the same job again and again.
    if (!next_job_ && has_work_ && is_same_job(*book_.last_job(), *ticket.job)) return;
    const bool skips_clean_job = next_job_ && next_job_->job->clean;
    next_job_ = ticket;
    if (skips_clean_job && !ticket.job->clean) {
        Job job = *ticket.job;
        job.clean = true;
        next_job_->job = std::make_shared<const Job>(std::move(job));
    }
    const bool is_flood = !job_rate_.admit();
    if (is_flood)
        handle(event::Note{
            Severity::warning,
            fmt::format("the pool sends jobs past the limit of {} a second; some are skipped", max_jobs_per_second)});
    // Even without a delay, the timer lets the rest of this read go first, so that only its last job is mined.
    if (!job_delay_.is_running()) job_delay_.start(is_flood ? flood_interval : 0ms, [this] { hand_out_job(); });
}

void Session::handle(const event::JobRefused& refusal) {
    drop_job("refused a job: " + refusal.reason);
}

void Session::handle(const event::Paused& pause) {
    drop_job(pause.reason);
}

void Session::handle(const event::Answer& answer) {
    if (const auto verdict = book_.settle(answer, Clock::now())) listener_.on_verdict(*verdict);
}

void Session::handle(const event::Polled& poll) {
    failed_polls_ = poll.error.empty() ? 0 : failed_polls_ + 1;
    if (failed_polls_ == max_failed_polls)
        end(fmt::format("{} polls in a row have failed: {}", failed_polls_, poll.error));
    else if (failed_polls_ > 0)
        handle(event::Note{Severity::warning, "a poll has failed: " + poll.error});
}

void Session::handle(const event::Note& note) {
    if (has_ended_) return;
    const std::string text = hide_secrets(note.text, plan_.pool);
    if (note.severity == Severity::warning) last_warning_ = text;
    // A pool must not be able to fill the disk through the log.
    if (text == last_note_ || !note_rate_.admit()) return;
    last_note_ = text;
    listener_.on_note(note.severity, text);
}

void Session::handle(const event::Redirect& redirect) {
    const bool is_same_host = lower_case(redirect.address.host) == lower_case(plan_.pool.address.host);
    if (!is_same_host && !context_.settings.follow_redirects_anywhere) {
        handle(event::Note{Severity::warning,
                           fmt::format("ignored a redirection to {}, which is another host", redirect.address.text())});
        return;
    }
    ending_.redirect = redirect;
    end("the pool redirects us to " + redirect.address.text());
}

void Session::handle(const event::Hangup& hangup) {
    ending_.instead = hangup.instead;
    end(hangup.reason, hangup.is_lasting);
}

/// A request for work can make a node forget its headers, so a found block goes first.
bool Session::holds_polls() {
    if (!leaves_shares_to_courier() || !courier_->is_sending()) return false;
    if (!hold_deadline_.is_running())
        hold_deadline_.start(timeouts_.response, [this] {
            end(fmt::format("the node has not answered a block for {}", seconds_text(timeouts_.response)));
        });
    return true;
}

void Session::poll() {
    if (!holds_polls() && !channel_->holds_heartbeat()) handle(dialect_->heartbeat());
}

void Session::announce(const Ticket& ticket) {
    payee_ = ticket.payee;
    PoolInUse pool{.index = plan_.index,
                   .address = plan_.pool.address,
                   .protocol = dialect_->protocol(),
                   .ip = peer_.address.host,
                   .tls_version = peer_.tls_version,
                   .fingerprint = peer_.fingerprint,
                   .payee = payee_,
                   // Zano's node hands out shares, as a pool does.
                   .is_solo = is_node(plan_.pool) && plan_.protocol != Protocol::eth_proxy};
    if (is_node(plan_.pool) && payee_.empty())
        pool.payee = picks_payee(plan_.pool) ? "the node's own address" : printable(public_login(plan_.pool.user));
    listener_.on_connected(pool);
}

void Session::hand_out_job() {
    if (!next_job_ || (plan_.needs_login_first && !is_authorised_)) return;
    if (!book_.last_job() || next_job_->payee != payee_) announce(*next_job_);
    const JobPtr job = next_job_->job;
    if (courier_) courier_->add_job(*next_job_);
    if (leaves_shares_to_courier()) next_job_->token = nullptr;  // A template is large.
    book_.add_job(*std::exchange(next_job_, std::nullopt));
    // The fault that stopped the work is news again if it comes back.
    if (!has_work_) last_note_.clear();
    has_work_ = true;
    if (!is_authorised_ && !login_doubt_.is_running())
        login_doubt_.start(timeouts_.response / 10,
                           [this] { listener_.on_doubt("it sends jobs, but does not answer the login"); });
    last_warning_.clear();
    note_if_working();
    listener_.on_job(job);
}

void Session::note_if_working() {
    if (!is_working()) return;
    if (!working_since_) working_since_ = Clock::now();
    work_deadline_.cancel();
}

void Session::drop_job(const std::string& warning) {
    ending_.saw_job = true;
    handle(event::Note{Severity::warning, warning});
    next_job_.reset();
    if (is_working()) await_work();
    lose_work();
}

void Session::lose_work() {
    if (std::exchange(has_work_, false)) listener_.on_work_lost();
}

void Session::await_work() {
    work_deadline_.start(timeouts_.response, [this] {
        end(fmt::format("no {} within {}", is_authorised_ ? "job that can be mined" : "answer to the login",
                        seconds_text(timeouts_.response)),
            is_authorised_ && ending_.saw_job);
    });
}

void Session::send_shares() {
    while (const auto dropped = book_.drop_outdated()) listener_.on_verdict(*dropped);
    if (!is_authorised_ || has_ended_) return;
    while (channel_->has_room_for_share()) {
        const auto sending = book_.send_next(Clock::now());
        if (!sending) break;
        for (const Event& event : dialect_->submit(sending->number, *sending->ticket, sending->share))
            channel_->send(std::get<event::Send>(event));
    }
    if (!share_deadline_.is_running()) expire_shares();
}

void Session::expire_shares() {
    while (const auto sent = book_.oldest_sending()) {
        const auto time_left = *sent + timeouts_.response - Clock::now();
        if (time_left > 0ms) {
            share_deadline_.start(time_left, [this] { expire_shares(); });
            return;
        }
        // It is never sent again: if it did arrive, that would be a duplicate.
        listener_.on_verdict(
            book_.give_up_oldest("no answer within " + seconds_text(timeouts_.response), Clock::now()));
        if (last_heard_ < *sent)
            end(fmt::format("the pool has been silent for {} since a share", seconds_text(timeouts_.response)));
    }
}

void Session::schedule_heartbeat() {
    if (const auto interval = dialect_->heartbeat_interval())
        heartbeat_.start(*interval, [this] {
            schedule_heartbeat();
            poll();
        });
}

void Session::schedule_hashrate_report() {
    Duration interval = context_.settings.hashrate_interval;
    if (plan_.protocol == Protocol::getwork) interval = std::min(interval, node_hashrate_interval);
    hashrate_report_.start(interval, [this] {
        schedule_hashrate_report();
        if (const double rate = context_.hashrate; rate >= 1 && rate < 1e19)
            handle(dialect_->report_hashrate(static_cast<u64>(rate)));
    });
}

}  // namespace adit::pool
