#include "pool/rig.hpp"

#include <boost/json/serialize.hpp>

#include "core/error.hpp"

namespace adit::pool {

ClientSettings test_settings(std::vector<PoolSettings> pools) {
    const Duration never = 4 * test::patience;
    return {.pools = std::move(pools),
            .timeouts = {never, never, never, never},
            .retry_pause = 10ms,
            .retry_pause_limit = 40ms};
}

Rig::News Rig::news() const {
    const std::scoped_lock lock(mutex_);
    return news_;
}

JobPtr Rig::job_with_id(std::string_view id) const {
    for (size_t index = 0;; ++index)
        if (JobPtr found = job(index); found->id == id) return found;
}

bool Rig::gets_note(std::string_view part) const {
    return eventually([&] {
        return std::ranges::any_of(news().notes,
                                   [&](const std::string& note) { return note.find(part) != std::string::npos; });
    });
}

std::string Rig::all_text() const {
    const News now = news();
    std::string text;
    for (const std::string& note : now.notes) text += note + '\n';
    for (const Failure& failure : now.failures) text += failure.reason + '\n';
    for (const Verdict& verdict : now.verdicts) text += verdict.reason + '\n';
    return text;
}

void Rig::on_work_lost() {
    const std::scoped_lock lock(mutex_);
    ++news_.losses;
}

void Rig::on_gave_up() {
    const std::scoped_lock lock(mutex_);
    news_.gave_up = true;
}

Wire serve_cryptonote(Wire wire, int mark) {
    wire.reply(wire.expect("login"), says::cryptonote_login());
    wire.say(says::cryptonote_job(mark));
    return wire;
}

Wire serve_stratum1(Wire wire, int mark) {
    wire.reply(wire.expect("mining.subscribe"), R"([null,"a2ee"])");
    wire.reply(wire.expect("mining.extranonce.subscribe"), "true");
    wire.reply(wire.expect("mining.authorize"), "true");
    wire.say(says::stratum1_job(mark));
    return wire;
}

Wire serve_eth_proxy(Wire wire, int mark) {
    wire.reply(wire.expect("eth_submitLogin"), "true");
    wire.say(says::eth_proxy_job(mark, serialize(wire.expect("eth_getWork").at("id"))));
    return wire;
}

void refuse_next(Wire& wire, std::string_view method, std::string_view message) {
    const json::object error{{"code", -1}, {"message", message}};
    wire.say(serialize(json::object{{"id", wire.expect(method).at("id")}, {"error", error}}));
}

}  // namespace adit::pool
