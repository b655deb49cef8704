#pragma once

#include <memory>

#include "algo/cryptonight/program.hpp"
#include "cpu/features.hpp"

namespace adit::cpu {

/// The cn/r program of one height. It runs as machine code, whose page is never writable and executable at once, and
/// through the interpreter where `features` or the system refuses generated code.
class CompiledProgram {
public:
    CompiledProgram(u64 height, const Features& features);

    u64 height() const { return height_; }
    bool is_machine_code() const { return function_ != nullptr; }

    /// Changes the first four registers; the other five come as arguments.
    void run(cryptonight::Registers& r, u32 r4, u32 r5, u32 r6, u32 r7, u32 r8) const {
        if (is_machine_code()) [[likely]]
            function_(r.data(), r4, r5, r6, r7, r8);
        else
            interpret(r, {r4, r5, r6, r7, r8});
    }

private:
#ifdef __x86_64__
    /// The convention is named, since it is not the usual one on Windows.
    using Function = void(__attribute__((sysv_abi)) *)(u32*, u32, u32, u32, u32, u32);
#else
    using Function = void (*)(u32*, u32, u32, u32, u32, u32);
#endif

    void interpret(cryptonight::Registers& r, const std::array<u32, 5>& inputs) const;

    u64 height_;
    cryptonight::Program program_;
    std::shared_ptr<const void> code_;
    Function function_ = nullptr;
};

}  // namespace adit::cpu
