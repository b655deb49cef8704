#include "gpu/source_builder.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "hash/keccak.hpp"

namespace adit::gpu {
namespace {

/// The least that a group must take, so that no more of them fit a multiprocessor than would if it had only
/// `held_bytes` for one. NVIDIA's cards keep 1 KiB beside each group, and their OpenCL up to 1 KiB more.
u64 bytes_that_hold(u64 bytes, u64 held_bytes, u64 unheld_bytes) {
    const u64 groups = (held_bytes + 1_KiB) / (bytes + 1_KiB);
    const u64 too_small = std::max((unheld_bytes + 2_KiB) / (groups + 1), 1_KiB) - 1_KiB;
    return std::max(bytes, (too_small / 256 + 1) * 256);
}

}  // namespace

SourceBuilder::SourceBuilder(const Traits& traits, std::string entry, u32 threads, u32 max_registers)
    : traits_(traits), source_{.entry = std::move(entry), .threads = threads, .max_registers = max_registers} {
    if (threads == 0 || threads > traits.max_group_threads)
        throw InputError("a block of {} threads does not fit: the device takes 1 to {}", threads,
                         traits.max_group_threads);
    define("NVIDIA_SM", traits.nvidia_sm).define("THREADS", threads).define("MAX_REGISTERS", max_registers);
    include("portable.cl");
    if (traits.unheld_shared_bytes)
        shared_percent(static_cast<int>(100 * traits.max_shared_bytes / *traits.unheld_shared_bytes));
}

SourceBuilder& SourceBuilder::define(std::string_view name, u64 value) {
    return define_code(name, fmt::format("{}u", value));
}

SourceBuilder& SourceBuilder::define_code(std::string_view name, std::string_view code) {
    source_.text += fmt::format("#define {} {}\n", name, code);
    return *this;
}

SourceBuilder& SourceBuilder::include(std::string_view file) {
    const auto found = std::ranges::find(kernel_files(), file, &KernelFile::name);
    if (found == kernel_files().end()) throw Error("the kernel file {} was not built in", file);
    source_.text += fmt::format("#line 1 \"{}\"\n{}\n", file, found->text);
    return *this;
}

SourceBuilder& SourceBuilder::include_keccak(u32 lane_bits) {
    return define("KECCAK_LANE_BITS", lane_bits)
        .define_list("KECCAK_ROUND_CONSTANTS", keccak::round_constants)
        .define_list("KECCAK_ROTATIONS", keccak::rotations)
        .include("keccak.cl");
}

SourceBuilder& SourceBuilder::include_teams(u32 lanes, Exchange exchange) {
    source_.exchange = exchange;
    // Left to itself, a compiler may make sub-groups narrower than a team. A narrow one leaves the most registers.
    if (traits_.least_sub_group_threads != 0 &&
        (exchange == Exchange::intel_sub_group || exchange == Exchange::sub_group))
        define("SUB_GROUP_THREADS", std::max(lanes, traits_.least_sub_group_threads));
    return define("TEAM_LANES", lanes).define(names_of(exchange).macro, 1).include("teams.cl");
}

SourceBuilder& SourceBuilder::large_shared(u64 bytes) {
    // Unlike a percentage, this binds the driver, and OpenCL's too.
    if (traits_.unheld_shared_bytes) {
        bytes = bytes_that_hold(bytes, traits_.max_shared_bytes, *traits_.unheld_shared_bytes);
        source_.shared_percent.reset();
    }
    source_.large_shared_bytes = static_cast<u32>(bytes);
    return define("LARGE_SHARED_BYTES", bytes);
}

SourceBuilder& SourceBuilder::shared_percent(int percent) {
    source_.shared_percent = std::min(percent, source_.shared_percent.value_or(100));
    return *this;
}

}  // namespace adit::gpu
