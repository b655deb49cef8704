#pragma once

#include "engine/clock.hpp"
#include "os/process.hpp"

namespace adit::miner {

/// Measures the processor time of the whole process from its construction on.
class CpuShare {
public:
    /// 1 is all of one core.
    double so_far() const { return (os::processor_time() - used_at_start_) / (engine::now() - start_); }

private:
    engine::Time start_ = engine::now();
    engine::Seconds used_at_start_ = os::processor_time();
};

}  // namespace adit::miner
