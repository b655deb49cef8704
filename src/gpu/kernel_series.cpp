#include "gpu/kernel_series.hpp"

#include <algorithm>
#include <thread>

#include "core/error.hpp"
#include "gpu/pace.hpp"

namespace adit::gpu {
namespace {

/// A compiler cannot be interrupted, so a pool that leaps from height to height must not start one at each leap.
constexpr size_t max_compilers = 2;

/// Blocks come at random, so one in fifty follows another within the time that a small host takes to compile.
constexpr u64 programs_ahead = 2;

bool is_compiled(const std::shared_future<KernelPtr>& kernel) {
    return kernel.wait_for(Seconds(0)) == std::future_status::ready;
}

}  // namespace

std::shared_future<KernelPtr> compile_soon(const Card& card, Source source) {
    return std::async(std::launch::async, [&card, source = std::move(source)] { return card.kernel(source); });
}

KernelPtr await_kernel(const std::shared_future<KernelPtr>& kernel, const std::stop_token& stop) {
    await(kernel, stop);
    return kernel.get();
}

void KernelSeries::expect(u64 number) {
    if (kernels_.contains(number) || compiling() >= max_compilers) return;
    if (!varies_) {
        kernels_[number] = compile_soon(card_, generate_(number));
        return;
    }
    kernels_[number] = std::async(std::launch::async, [&device = card_.device(), source = generate_(number)] {
        return KernelPtr(device.build(source));
    });
}

KernelPtr KernelSeries::get(u64 number, const std::stop_token& stop) {
    // Those ahead stay, and so does the last, which comes back when a chain reorganises.
    std::erase_if(kernels_, [&](const auto& entry) {
        return entry.first - (number - 1) > 1 + programs_ahead && is_compiled(entry.second);
    });
    for (expect(number); !kernels_.contains(number); expect(number)) {
        throw_if_stopped(stop);
        std::this_thread::sleep_for(poll_interval);
    }
    return await_kernel(kernels_.at(number), stop);
}

void KernelSeries::look_ahead(u64 number) {
    for (u64 ahead = 1; varies_ && ahead <= programs_ahead; ++ahead) expect(number + ahead);
}

void KernelSeries::await_compilers(const std::stop_token& stop) const {
    for (const auto& [number, kernel] : kernels_) await(kernel, stop);
}

size_t KernelSeries::compiling() const {
    return std::ranges::count_if(kernels_, [](const auto& entry) { return !is_compiled(entry.second); });
}

}  // namespace adit::gpu
