#include "server/rounds.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace adit::server {
namespace {

/// Monero's first block version with this main loop, for miners that go by it.
u8 block_version(cryptonight::Base base) {
    switch (base) {
        case cryptonight::Base::v1:
            return 7;
        case cryptonight::Base::v2:
            return 8;
        case cryptonight::Base::r:
            return 10;
        default:
            return 1;
    }
}

}  // namespace

std::string Round::id() const {
    return fmt::format("{:04x}", number);
}

Rounds::Rounds(const Settings& settings)
    : algorithm_(*settings.algorithm), jobs_per_height_(settings.jobs_per_height), random_(std::random_device()()) {
    add(settings.height, settings.difficulty);
}

void Rounds::advance(u64 difficulty) {
    const u64 height = *current().work.height;
    const bool rises = jobs_per_height_ != 0 && current().number % jobs_per_height_ == 0;
    try {
        add(rises ? height + 1 : height, difficulty);
    } catch (const InputError&) {
        add(height, difficulty);
    }
}

std::shared_ptr<Round> Rounds::find(u64 number) const {
    if (number == 0 || number > current().number) throw InputError("no such job was given out");
    const u64 first = rounds_.front()->number;
    return number < first ? nullptr : rounds_[number - first];
}

void Rounds::add(u64 height, u64 difficulty) {
    const u64 number = rounds_.empty() ? 1 : current().number + 1;
    rounds_.push_back(std::make_shared<Round>(Round{number, make_work(number, height), difficulty}));
    if (rounds_.size() > kept) rounds_.pop_front();
}

Work Rounds::make_work(u64 number, u64 height) {
    Bytes input(algorithm_.facts().input_bytes);
    for (u8& byte : input) byte = static_cast<u8>(random_());
    if (algorithm_.input() != Input::blob) {
        // Some dialects have no job ids, so the header itself says which round it is of.
        store(input.data(), number);
        // After a hash, a whole header has its height or time. The rest is zeros, as Karlsen's must be.
        if (algorithm_.input() == Input::header) {
            std::ranges::fill(std::span(input).subspan(sizeof(Hash256)), 0);
            store(&input[sizeof(Hash256)], height);
        }
        return Work::from_input(algorithm_, input, height);
    }
    // Two versions, a time of five varint bytes, the previous block, the nonce, the Merkle root, one transaction.
    const u8 version = block_version(algorithm_.variant().base);
    store(input.data(), std::array<u8, 7>{version, version, 0x80, 0x80, 0x80, 0xd0, 0x06});
    store(&input[cryptonight::usual_nonce_offset], u32{0});
    input.back() = 1;
    return Work::from_blob(algorithm_, std::move(input), height, cryptonight::usual_nonce_offset);
}

}  // namespace adit::server
