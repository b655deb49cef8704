#include "gpu/source_builder.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "hash/keccak.hpp"

namespace adit::gpu {

SourceBuilder::SourceBuilder(const Traits& traits, std::string entry, u32 threads, u32 max_registers)
    : source_{.entry = std::move(entry), .threads = threads, .max_registers = max_registers} {
    if (threads == 0 || threads > traits.max_group_threads)
        throw InputError("a block of {} threads does not fit: the device takes 1 to {}", threads,
                         traits.max_group_threads);
    define("NVIDIA_SM", traits.nvidia_sm).define("THREADS", threads).define("MAX_REGISTERS", max_registers);
    include("portable.cl");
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

SourceBuilder& SourceBuilder::large_shared(u32 bytes) {
    source_.large_shared_bytes = bytes;
    return *this;
}

}  // namespace adit::gpu
