// Plays a miner that says anything to the local pool of each family.

#include "server/job_source.hpp"
#include "server/miner_link.hpp"
#include "support/fuzzing.hpp"

namespace adit::server {
namespace {

/// Checks what a link promises its server, and answers each share at once.
struct Inspector final : MinerLink::Host {
    void on_login(const MinerLink& link) override {
        test::require_printable(link.miner().login);
        has_login = true;
    }

    void on_offer(const MinerLink&, const Offer&) override { test::require(has_login); }
    bool is_flooded() const override { return false; }

    void on_claim(MinerLink& link, const json::value& id, Claim claim) override {
        test::require(has_login && (!claim.round || claim.attempt.work.algorithm == claim.round->work().algorithm));
        link.answer_share(id, !claim.round, "");
    }

    void on_malformed_claim(MinerLink& link, const json::value& id, const std::string& reason) override {
        test::require(!reason.empty());
        test::require_printable(reason);
        link.answer_share(id, false, reason);
    }

    void on_gone(const MinerLink&, const std::string&) override {}

    bool has_login = false;
};

void fuzz_pool(std::string_view algorithm, std::string_view input, net::EventLoop& loop, net::Server& port) {
    // The length chooses whether there is a password, whether the jobs pass for a node's, and whether the first is
    // late.
    const Settings settings{.algorithm = &find_algorithm(algorithm),
                            .share_interval = Seconds(10),
                            .password = input.size() % 2 == 1 ? "x" : ""};
    Rounds rounds(input.size() / 2 % 2 == 1);
    const auto source = make_up_jobs(loop, settings, [&](const JobPtr& job) { rounds.add(job, settings.difficulty); });
    if (input.size() / 4 % 4 != 0) source->renew();
    net::Server::Client unconnected(port);
    Inspector inspector;
    MinerLink link(unconnected, 1, 1, settings, rounds, inspector);
    net::Server::Handler& handler = link;
    handler.on_data(input.substr(0, input.size() / 2));
    source->renew();
    link.update();
    handler.on_data(input.substr(input.size() / 2));
}

}  // namespace
}  // namespace adit::server

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    adit::net::EventLoop idle;
    adit::net::Server port(idle, {"127.0.0.1", 0}, 1, {});
    for (const char* algorithm :
         {"ethash", "kawpow", "progpowz", "cn/r", "fishhash", "karlsenhashv2", "autolykos2", "octopus"})
        adit::server::fuzz_pool(algorithm, {data, size}, idle, port);
    return 0;
}
