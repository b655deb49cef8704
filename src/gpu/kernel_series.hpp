#pragma once

#include <functional>
#include <future>
#include <map>
#include <stop_token>

#include "gpu/card.hpp"

namespace adit::gpu {

using KernelPtr = std::shared_ptr<const Kernel>;

/// Starts to fetch or compile a kernel on a thread of its own.
std::shared_future<KernelPtr> compile_soon(const Card& card, Source source);

/// Throws Cancelled if `stop` fires first.
KernelPtr await_kernel(const std::shared_future<KernelPtr>& kernel, const std::stop_token& stop);

/// The kernels of an algorithm whose program changes with the height: ProgPoW's periods and cn/r's blocks. The next are
/// compiled while the card mines with the present one. They are used for minutes, so they are not kept on disk.
class KernelSeries {
public:
    using Generator = std::function<Source(u64 program_number)>;

    /// Without `varies` there is one kernel, number 0, and that is kept on disk.
    KernelSeries(const Card& card, Generator generate, bool varies)
        : card_(card), generate_(std::move(generate)), varies_(varies) {}

    /// Starts on a kernel that get() will be asked for.
    void expect(u64 number);

    /// Throws Cancelled if `stop` fires first; the compiling goes on.
    KernelPtr get(u64 number, const std::stop_token& stop);

    /// Starts on the two kernels after `number`, unless the compiler is busy.
    void look_ahead(u64 number);

    /// Sleeps until none is being compiled. Throws Cancelled if `stop` fires first.
    void await_compilers(const std::stop_token& stop) const;

    /// How many kernels are being compiled.
    size_t compiling() const;

private:
    const Card& card_;
    Generator generate_;
    bool varies_;
    std::map<u64, std::shared_future<KernelPtr>> kernels_;
};

}  // namespace adit::gpu
