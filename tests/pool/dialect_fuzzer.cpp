// Plays a pool that says anything. The input is a transcript, so that those of the tests are its seeds.

#include "core/error.hpp"
#include "net/http.hpp"
#include "net/json.hpp"
#include "pool/dialects/dialect.hpp"
#include "support/fuzzing.hpp"

namespace adit::pool {
namespace {

constexpr std::string_view fuzzed_password = "hunter2";

using test::require;
using test::require_printable;

/// Checks what every dialect promises, and submits a share of each job.
struct Inspector {
    void take(const Events& events) const {
        for (const Event& event : events) std::visit(*this, event);
    }

    void operator()(const event::Send& send) const { require(send.body.find('\n') == std::string::npos); }
    void operator()(const event::Authorised&) const {}
    void operator()(const event::Paused& pause) const { require_printable(pause.reason); }
    void operator()(const event::JobRefused& refusal) const { require_printable(refusal.reason); }
    void operator()(const event::Polled& poll) const { require_printable(poll.error); }
    void operator()(const event::Note& note) const { require_printable(note.text); }
    void operator()(const event::Hangup& hangup) const { require_printable(hangup.reason); }
    void operator()(const event::Redirect& redirect) const { require_printable(redirect.address.text()); }

    void operator()(const event::Answer& answer) const {
        require_printable(answer.reason);
        require(answer.reason.find(fuzzed_password) == std::string::npos);
    }

    void operator()(const Ticket& ticket) const {
        const Job& job = *ticket.job;
        const Algorithm& algorithm = *job.work.algorithm;
        require(speaks(algorithm, dialect.protocol()));
        require(job.nonces.free_bits >= 4 && job.nonces.free_bits <= algorithm.nonce_bits());
        require(job.nonces.contains(job.nonces.prefix) && job.work.table.bytes <= 128_GiB);
        require(algorithm.input() == Input::blob ? job.work.input.size() >= *job.work.nonce_offset + 4
                                                 : job.work.input.size() == algorithm.facts().input_bytes);
        require_printable(ticket.payee);
        const Share share{.job = ticket.job, .nonce = job.nonces.prefix | 1};
        take(dialect.submit(1, ticket, share));
        take(dialect.inquire(share));
    }

    Dialect& dialect;
};

Protocol protocol_of(std::string_view input) {
    constexpr int count = static_cast<int>(protocol_count) - 1;
    const std::string_view title = input.substr(0, input.find('\n'));
    for (int i = 1; i <= count; ++i)
        if (title.ends_with(protocol_name(static_cast<Protocol>(i)))) return static_cast<Protocol>(i);
    return static_cast<Protocol>(1 + title.size() % count);
}

void fuzz_dialect(std::string_view input) {
    const Protocol protocol = protocol_of(input);
    // One of the algorithms that speak it, or none.
    Algorithms speakers = algorithms_fitting(protocol, {.height = 0});
    if (!uses_http(protocol)) speakers.push_back(nullptr);
    PoolSettings pool{.address = {"localhost", 4444}, .user = "wallet", .password = std::string(fuzzed_password)};
    if (const Algorithm* chosen = speakers[input.size() % speakers.size()])
        pool.algorithm = chosen->has_table() ? AlgorithmChoice(*chosen) : AlgorithmChoice::parse("monero");
    const auto dialect = make_dialect(protocol, pool, "adit");
    const Inspector inspector{*dialect};
    inspector.take(dialect->open());
    for (const auto& [number, line, too_long] : net::message_splitter().feed(input)) {
        if (line.starts_with('<')) inspector.take(dialect->receive(std::string_view(line).substr(1)));
        if (line.starts_with("! he")) inspector.take(dialect->heartbeat());
        if (line.starts_with("! ha")) inspector.take(dialect->report_hashrate(line.size()));
    }
}

void fuzz_http(std::string_view input) {
    net::HttpReader reader(net::HttpReader::Kind::responses, 1_KiB);
    try {
        reader.feed("HTTP/1.1 200 OK\r\n");
        reader.feed(input);
        reader.finish();
    } catch (const InputError& error) {
        require_printable(error.what());
    }
}

}  // namespace
}  // namespace adit::pool

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    adit::pool::fuzz_dialect({data, size});
    adit::pool::fuzz_http({data, size});
    return 0;
}
