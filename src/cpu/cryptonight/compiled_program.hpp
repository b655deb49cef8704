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
    bool is_machine_code() const { return entry_ != nullptr; }

    /// The first four registers, which carry over between iterations.
    struct Carried {
        u32 r0;
        u32 r1;
        u32 r2;
        u32 r3;
    };

    /// As cryptonight::run(), with no need for the registers to lie in memory.
    Carried run(Carried carried, u32 r4, u32 r5, u32 r6, u32 r7, u32 r8) const {
        u32 r0 = carried.r0;
        u32 r1 = carried.r1;
        u32 r2 = carried.r2;
        u32 r3 = carried.r3;
#ifdef __x86_64__
        if (const void* entry = entry_) [[likely]] {
            // The code has a convention of its own, which is the same on every system and lets the caller keep all
            // other registers. The call steps over the 128 bytes below the stack that Linux leaves to a function.
            register u32 in5 asm("r8") = r5;
            register u32 in6 asm("r9") = r6;
            register u32 in7 asm("r10") = r7;
            register u32 in8 asm("r11") = r8;
            asm("lea -128(%%rsp), %%rsp; call *%%rcx; lea 128(%%rsp), %%rsp"
                : "+a"(r0), "+d"(r1), "+b"(r2), "+S"(r3), "+c"(entry)
                : "D"(r4), "r"(in5), "r"(in6), "r"(in7), "r"(in8));
            return {r0, r1, r2, r3};
        }
#endif
        cryptonight::Registers r{r0, r1, r2, r3, r4, r5, r6, r7, r8};
        cryptonight::run(program_, r);
        return {r[0], r[1], r[2], r[3]};
    }

private:
    u64 height_;
    cryptonight::Program program_;
    std::shared_ptr<const void> code_;
    const void* entry_ = nullptr;
};

}  // namespace adit::cpu
