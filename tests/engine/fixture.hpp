#pragma once

#include <algorithm>
#include <deque>
#include <set>

#include <gmock/gmock.h>

#include "engine/fakes.hpp"
#include "support/fake_clock.hpp"
#include "support/works.hpp"

namespace adit::engine {

using test::eventually;
using testing::HasSubstr;

inline JobPtr job_of(Work work, u64 difficulty, NonceSpace nonces = {}) {
    return std::make_shared<const Job>(
        Job{.id = "job", .work = std::move(work), .target = Target::from_difficulty(difficulty), .nonces = nonces});
}

inline Work work_of(u8 header_byte, u64 epoch = 0) {
    return test::small_work("ethash", header_byte, epoch * 30'000);
}

inline sensors::Sensor sensor_of(test::Rigging& rigging) {
    return [&rigging] {
        rigging.sensor_gate.pass({});
        return sensors::Reading{.temperature_celsius = rigging.celsius.load(), .fan_percent = 40, .watts = 200};
    };
}

class EngineTest : public testing::Test {
protected:
    /// Riggings are added before the engine starts.
    test::Rigging& add_device() { return riggings.emplace_back(); }

    void start(const JobPtr& job) {
        std::vector<Device> devices;
        devices.reserve(riggings.size());
        for (test::Rigging& rigging : riggings)
            devices.push_back({10 + devices.size(), std::make_unique<test::FakeProcessor>(rigging),
                               has_sensors ? sensor_of(rigging) : nullptr});
        engine.emplace(std::move(devices), hasher, recorder, policy);
        engine->set_job(job);
    }

    /// Gives the engine a job of `work`, and waits until the device has begun to search it.
    void turn_to(const Work& work, const test::Rigging& rigging) {
        const int searches = rigging.searches;
        engine->set_job(job_of(work, 1000));
        EXPECT_TRUE(eventually([&] { return rigging.searches > searches; }));
    }

    DeviceStatus device(size_t index) const { return engine->devices().at(index); }

    bool all_are(DeviceState state) const {
        return std::ranges::all_of(engine->devices(), [&](const DeviceStatus& one) { return one.state == state; });
    }

    /// Whether the device finishes more hashes from now on.
    bool goes_on(size_t index) const {
        const u64 before = device(index).current_hashes;
        return eventually([&] { return device(index).current_hashes > before; });
    }

    /// Ends the engine, and gives the number of nonces tried after checking that none was tried twice.
    u64 distinct_nonces(const NonceSpace& space) {
        engine.reset();
        std::set<u64> nonces;
        for (const test::Rigging& rigging : riggings) {
            for (const NonceRange& range : rigging.ranges) {
                for (u64 i = 0; i < range.count; ++i) {
                    EXPECT_TRUE(space.contains(range.first + i));
                    EXPECT_TRUE(nonces.insert(range.first + i).second);
                }
            }
        }
        return nonces.size();
    }

    bool comes_to(size_t index, DeviceState state) const {
        return eventually([&] { return device(index).state == state; });
    }

    /// Moves the clock on by supervision intervals. The devices at the indices `healthy` finish a batch in each, so
    /// that a busy machine cannot make them look hung.
    bool supervises_until(const std::function<bool()>& condition, const std::vector<size_t>& healthy = {}) {
        return clock.runs_until(policy.supervision_interval, [&] {
            for (const size_t index : healthy) EXPECT_TRUE(goes_on(index));
            return condition();
        });
    }

    test::FakeClock clock;
    Policy policy{.recovers = false, .prepares_ahead = false};
    bool has_sensors = false;
    std::deque<test::Rigging> riggings;
    test::ToyHasher hasher;
    test::Recorder recorder;
    std::optional<Engine> engine;
};

}  // namespace adit::engine
