#include <algorithm>
#include <random>

#include "core/error.hpp"
#include "server/job_source.hpp"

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

class MadeUpJobs final : public JobSource {
public:
    MadeUpJobs(net::EventLoop& loop, const Settings& settings, OnJob on_job)
        : loop_(loop),
          settings_(settings),
          on_job_(std::move(on_job)),
          timer_(loop),
          next_(make_work(settings.height)) {}

    void start() override {
        loop_.post([this] { renew(); });
    }

    bool renew() override {
        const u64 height = *next_.height;
        on_job_(std::make_shared<const Job>(Job{.id = fmt::format("{:04x}", ++jobs_),
                                                .work = next_,
                                                .target = settings_.algorithm->target_for(settings_.difficulty)}));
        const bool rises = settings_.jobs_per_height != 0 && jobs_ % settings_.jobs_per_height == 0;
        try {
            next_ = make_work(rises ? height + 1 : height);
        } catch (const InputError&) {
            next_ = make_work(height);  // The next height is past what the algorithm can hash.
        }
        if (settings_.job_interval.count() != 0) timer_.start(settings_.job_interval, [this] { renew(); });
        return true;
    }

private:
    Work make_work(u64 height) {
        const Algorithm& algorithm = *settings_.algorithm;
        Bytes input(algorithm.facts().input_bytes);
        for (u8& byte : input) byte = static_cast<u8>(random_());
        // After a hash, a whole header has its height or time. The rest is zeros, as Karlsen's must be.
        if (algorithm.input() == Input::header) {
            std::ranges::fill(std::span(input).subspan(sizeof(Hash256)), 0);
            store(&input[sizeof(Hash256)], height);
        }
        if (algorithm.input() != Input::blob) return Work::from_input(algorithm, input, height);
        // Two versions, a time of five varint bytes, the previous block, the nonce, the Merkle root, one transaction.
        const u8 version = block_version(algorithm.variant().base);
        store(input.data(), std::array<u8, 7>{version, version, 0x80, 0x80, 0x80, 0xd0, 0x06});
        store(&input[cryptonight::usual_nonce_offset], u32{0});
        input.back() = 1;
        return Work::from_blob(algorithm, std::move(input), height, cryptonight::usual_nonce_offset);
    }

    net::EventLoop& loop_;
    const Settings& settings_;
    OnJob on_job_;
    net::Timer timer_;
    std::mt19937_64 random_{std::random_device()()};
    u64 jobs_ = 0;
    Work next_;
};

}  // namespace

std::unique_ptr<JobSource> make_up_jobs(net::EventLoop& loop, const Settings& settings, JobSource::OnJob on_job) {
    return std::make_unique<MadeUpJobs>(loop, settings, std::move(on_job));
}

}  // namespace adit::server
