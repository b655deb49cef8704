#include "api/pool_monitor.hpp"

#include "api/http_site.hpp"
#include "api/pool_documents.hpp"
#include "os/process.hpp"

namespace adit::api {

struct PoolMonitor::State {
    State(Settings given, const server::Server& pool, const miner::Ledger& news)
        : settings(std::move(given)),
          server(pool),
          ledger(news),
          port(loop, *settings.http.address,
               std::clamp<size_t>(os::open_file_limit() / 8, 1, settings.limits.connections),
               {[this](net::Server::Client& client) { return admit(client); }}) {}

    std::unique_ptr<net::Server::Handler> admit(net::Server::Client& client) {
        Site site{"/workers.html", machine_name, [this](std::string_view path) { return read(path); }};
        return answer_in_turn(client, site_conversation(settings.http, std::move(site)), settings.limits);
    }

    Response read(std::string_view path) const {
        if (path == "/status") return Response::document(status_document(snapshot()));
        if (path == "/metrics") return Response::metrics(metrics_text(snapshot()));
        return Response::refusal(not_found, "Not Found");
    }

    PoolSnapshot snapshot() const {
        const miner::PoolStatus node = ledger.status();
        const Time now = engine::now();
        return {.whole = {.time = now,
                          .uptime = now - start,
                          .version = settings.version,
                          .worker = as_utf8(settings.worker.empty() ? machine_name : settings.worker),
                          .pool = node,
                          .not_credited = as_utf8(node.doubt)},
                .has_node = !settings.pool_urls.empty(),
                .shares = server.counts(),
                .workers = server.workers()};
    }

    const Settings settings;
    const server::Server& server;
    const miner::Ledger& ledger;
    const std::string machine_name = os::machine_name();
    const Time start = engine::now();
    net::EventLoop loop;
    net::Server port;
};

PoolMonitor::PoolMonitor(const Settings& settings, const server::Server& server, const miner::Ledger& ledger)
    : state_(std::make_unique<State>(settings, server, ledger)), address_(state_->port.address()) {
    state_->loop.start();
}

PoolMonitor::~PoolMonitor() {
    state_->loop.quit();
    state_->loop.join();
}

}  // namespace adit::api
