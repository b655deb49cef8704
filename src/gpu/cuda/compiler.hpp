#pragma once

#include <list>
#include <vector>

#include "core/shared_library.hpp"
#include "gpu/device.hpp"

namespace adit::gpu::cuda {

/// A version of CUDA.
struct Release {
    int major = 0;
    int minor = 0;

    auto operator<=>(const Release&) const = default;
};

/// NVRTC, which compiles CUDA text with or without a card. Any number of threads may use it at once.
class Compiler {
public:
    /// Throws Error if the library is no NVRTC that adit can use.
    explicit Compiler(const SharedLibrary& library);

    Release release() const { return release_; }

    /// "13.0"
    std::string version() const;

    /// False for a card older than all that this NVRTC knows.
    bool supports(u32 sm) const { return sm >= architectures_.front(); }

    /// Whether it can compile for that card, and that driver can load the result.
    bool serves(u32 sm, Release driver) const;

    /// Throws Error if it cannot compile even an empty kernel. Only that shows a broken installation.
    void try_out() const;

    /// Machine code; or for a card newer than this NVRTC, PTX that the driver finishes.
    Bytes compile(const Source& source, u32 sm, std::vector<const char*> options = {}) const;

private:
    struct Api;
    std::shared_ptr<const Api> api_;
    Release release_;
    std::vector<u32> architectures_;  ///< Ascending.
};

struct Compilers {
    std::list<Compiler> working;      ///< The newest first.
    std::vector<std::string> faults;  ///< A sentence for each of the others.
};

/// Every NVRTC that is not too new for a driver for CUDA `driver_major`. Throws Error if none works.
Compilers find_compilers(int driver_major);

}  // namespace adit::gpu::cuda
