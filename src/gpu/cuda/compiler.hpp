#pragma once

#include <vector>

#include "gpu/device.hpp"

namespace adit::gpu::cuda {

/// NVRTC, which compiles CUDA text with or without a card. Any number of threads may use it at once.
class Compiler {
public:
    /// Opens the newest NVRTC whose code a driver for CUDA `driver_major` can run. Throws Error if there is none.
    explicit Compiler(int driver_major);

    /// "13.0"
    const std::string& version() const { return version_; }

    /// False for a card older than all that this NVRTC knows.
    bool supports(u32 sm) const { return sm >= architectures_.front(); }

    /// Machine code; or for a card newer than this NVRTC, PTX that the driver finishes.
    Bytes compile(const Source& source, u32 sm) const;

private:
    struct Api;
    std::shared_ptr<const Api> api_;
    std::string version_;
    std::vector<u32> architectures_;  ///< Ascending.
};

}  // namespace adit::gpu::cuda
