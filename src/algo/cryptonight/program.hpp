#pragma once

#include "core/bytes.hpp"

/// cn/r's random program, which the height selects.
namespace adit::cryptonight {

/// Each replaces `r[dst]` with the result of `r[dst]` and `r[src]`. Rotations count modulo 32.
enum class Op : u8 { mul, add, sub, ror, rol, xor_ };  // NOLINT(readability-identifier-naming): xor is a keyword.

struct Instruction {
    Op op;
    u8 dst;        ///< 0 to 3.
    u8 src;        ///< 0 to 8.
    u32 constant;  ///< What Op::add adds as well; otherwise 0.

    bool operator==(const Instruction&) const = default;
};

/// 60 to 70 instructions.
using Program = std::vector<Instruction>;

/// The first four carry over between iterations; the others are loaded from the loop's blocks.
using Registers = std::array<u32, 9>;

Program generate_program(u64 height);

void run(const Program& program, Registers& r);

}  // namespace adit::cryptonight
