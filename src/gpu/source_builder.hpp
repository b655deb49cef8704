#pragma once

#include <ranges>

#include <fmt/core.h>

#include "gpu/device.hpp"

namespace adit::gpu {

/// A file of kernels/, embedded at build time.
struct KernelFile {
    std::string_view name;
    std::string_view text;
};

std::span<const KernelFile> kernel_files();

/// Puts a kernel's text together from constants and files. It begins with portable.cl.
class SourceBuilder {
public:
    SourceBuilder(const Traits& traits, std::string entry, u32 threads, u32 max_registers = 0);

    /// An unsigned constant of 32 bits, or of 64 where it needs them.
    SourceBuilder& define(std::string_view name, u64 value);

    /// Code on one line.
    SourceBuilder& define_code(std::string_view name, std::string_view code);

    /// An initialiser for an array, so that a kernel takes its tables from the CPU's code and repeats none.
    /// Nested arrays are flattened.
    template <class Range>
    SourceBuilder& define_list(std::string_view name, const Range& values) {
        return define_code(name, fmt::format("{{{}}}", list_of(values)));
    }

    SourceBuilder& include(std::string_view file);
    SourceBuilder& include_keccak(u32 lane_bits = 64);

    /// For a kernel whose threads work in teams of `lanes`.
    SourceBuilder& include_teams(u32 lanes, Exchange exchange);

    /// The size of the kernel's LARGE_SHARED object.
    SourceBuilder& large_shared(u64 bytes);

    /// Asks for no more of a multiprocessor's shared memory than this, which leaves the rest to the cache.
    SourceBuilder& shared_percent(int percent);

    Source source() const { return source_; }

private:
    template <class Value>
    static std::string list_of(const Value& value) {
        if constexpr (std::ranges::range<Value>) {
            std::string list;
            for (const auto& element : value) list += list_of(element);
            return list;
        } else {
            return fmt::format("{:#x}u,", static_cast<u64>(value));
        }
    }

    Traits traits_;
    Source source_;
};

}  // namespace adit::gpu
