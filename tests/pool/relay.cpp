#include "pool/relay.hpp"

#include <random>
#include <utility>

#include <poll.h>
#include <sys/socket.h>

namespace adit::test {
namespace {

/// One hex digit turned into another is a different job to any miner, so damage here is always damage to the JSON.
void spoil(std::string& bytes, const Relay::Fault& fault) {
    std::mt19937_64 random(fault.seed);
    const size_t at = random() % bytes.size();
    if (fault.harm == Harm::garble) {
        bytes[at] = static_cast<char>(random() % 8);
    } else if (fault.harm == Harm::junk) {
        std::string junk(random() % 4 == 0 ? 70'000 : 200, 0);
        for (char& c : junk) c = static_cast<char>(0x80 | random());
        bytes.insert(at, '\1' + junk + (random() % 2 == 0 ? "\n" : ""));
    } else {
        bytes.resize(at);
    }
}

}  // namespace

Relay::Relay(net::Address server)
    : server_(std::move(server)), thread_([this](const std::stop_token& stop) {
          while (!stop.stop_requested()) step();
      }) {}

void Relay::arm(Fault fault) {
    const std::scoped_lock lock(mutex_);
    fault_ = fault;
}

bool Relay::is_armed() {
    const std::scoped_lock lock(mutex_);
    return fault_.has_value();
}

void Relay::step() {
    std::vector<pollfd> ends;
    for (const Pair& pair : pairs_)
        for (const Wire& wire : pair.wires)
            ends.push_back({wire.descriptor(), static_cast<short>(pair.is_stalled ? POLLRDHUP : POLLIN), 0});
    ends.push_back({port_.descriptor(), POLLIN, 0});
    if (poll(ends.data(), ends.size(), 50) <= 0) return;
    size_t end = 0;
    for (auto pair = pairs_.begin(); pair != pairs_.end(); end += 2) {
        bool is_open = true;
        for (const size_t from : {0, 1})
            if (is_open && ends[end + from].revents != 0) is_open = !pair->is_stalled && carry(*pair, from);
        pair = is_open ? std::next(pair) : pairs_.erase(pair);
    }
    if (ends.back().revents != 0) pairs_.push_back({{port_.accept(), Wire(server_)}});
}

bool Relay::carry(Pair& pair, size_t from) {
    std::string bytes(4096, 0);
    const ssize_t got = recv(pair.wires.at(from).descriptor(), bytes.data(), bytes.size(), 0);
    if (got <= 0) return false;
    bytes.resize(got);
    std::unique_lock lock(mutex_);
    const auto fault = std::exchange(fault_, std::nullopt);
    lock.unlock();
    if (fault) spoil(bytes, *fault);
    pair.wires.at(1 - from).write(bytes);
    pair.is_stalled = fault && fault->harm == Harm::stall;
    return !fault || fault->harm != Harm::cut;
}

}  // namespace adit::test
