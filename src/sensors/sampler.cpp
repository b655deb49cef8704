#include "sensors/sampler.hpp"

#include "core/sleep.hpp"

namespace adit::sensors {

struct Sampler::Record {
    void add(const Reading& next) {
        const std::scoped_lock lock(mutex);
        reading = next;
        time = std::chrono::steady_clock::now();
        if (next.watts) power = {power.watts + *next.watts, power.readings + 1};
        added.notify_all();
    }

    std::mutex mutex;
    std::condition_variable added;
    Reading reading;
    std::optional<std::chrono::steady_clock::time_point> time;
    PowerSum power;
};

Sampler::Sampler(Sensor sensor, Seconds interval)
    : interval_(interval),
      record_(std::make_shared<Record>()),
      thread_([sensor = std::move(sensor), interval, record = record_](const std::stop_token& stop) {
          do record->add(sensor());
          while (sleep_unless_stopped(interval, stop));
      }) {}

Sampler::~Sampler() {
    thread_.end_within(Seconds(0.25));
}

Reading Sampler::latest() const {
    const std::scoped_lock lock(record_->mutex);
    const bool is_fresh =
        record_->time && std::chrono::steady_clock::now() - *record_->time < lifetime_in_intervals * interval_;
    return is_fresh ? record_->reading : Reading();
}

PowerSum Sampler::power_sum() const {
    const std::scoped_lock lock(record_->mutex);
    return record_->power;
}

void Sampler::await_first(std::chrono::steady_clock::time_point deadline) const {
    std::unique_lock lock(record_->mutex);
    record_->added.wait_until(lock, deadline, [&] { return record_->time.has_value(); });
}

}  // namespace adit::sensors
