// Plays a miner that says anything to the local pool of each family.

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

    void on_claim(MinerLink& link, const json::value& id, Claim claim) override {
        test::require(has_login && (!claim.round || claim.attempt.work.algorithm == claim.round->work.algorithm));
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

void fuzz_pool(std::string_view algorithm, std::string_view input, net::Server& port) {
    Rounds rounds({.algorithm = &find_algorithm(algorithm)});
    net::Server::Client unconnected(port);
    Inspector inspector;
    MinerLink link(unconnected, 1, 1, rounds, inspector);
    net::Server::Handler& handler = link;
    handler.on_data(input.substr(0, input.size() / 2));
    rounds.advance(2);
    link.announce();
    handler.on_data(input.substr(input.size() / 2));
}

}  // namespace
}  // namespace adit::server

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    adit::net::EventLoop idle;
    adit::net::Server port(idle, {"127.0.0.1", 0}, 1, {});
    for (const char* algorithm :
         {"ethash", "kawpow", "progpowz", "cn/r", "fishhash", "karlsenhashv2", "autolykos2", "octopus"})
        adit::server::fuzz_pool(algorithm, {data, size}, port);
    return 0;
}
