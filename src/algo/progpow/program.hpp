#pragma once

#include "algo/progpow/parameters.hpp"

/// ProgPoW's random program, which the period selects. Every round and every lane runs it.
namespace adit::progpow {

/// Where an instruction's value comes from. `a` and `b` stand for the registers that it names.
enum class Source : u8 {
    add,            ///< a + b
    multiply,       ///< The low 32 bits of a * b.
    multiply_high,  ///< The high 32 bits of a * b, unsigned.
    minimum,        ///< Unsigned.
    rotate_left,    ///< a by b % 32.
    rotate_right,   ///< a by b % 32.
    bit_and,
    bit_or,
    bit_xor,
    leading_zeros,  ///< Those of a plus those of b; zero has 32.
    set_bits,       ///< Those of a plus those of b.
    table,          ///< table[a % table_words]
    entry,          ///< Word 4 * ((lane ^ round) % lanes) + a of the round's entry. Here `a` is a number, 0 to 3.
};

/// How the value joins the destination register `d`.
enum class Merge : u8 {
    multiply_add,      ///< d * 33 + value
    xor_multiply,      ///< (d ^ value) * 33
    rotate_left_xor,   ///< rotl(d, rotation) ^ value
    rotate_right_xor,  ///< rotr(d, rotation) ^ value
};

struct Instruction {
    Source source;
    u8 a;
    u8 b;  ///< 0 for Source::table and Source::entry, which have no second operand.
    Merge merge;
    u8 dst;
    u8 rotation;  ///< 1 to 31.

    bool operator==(const Instruction&) const = default;
};

/// The destination's new contents. A `Word` is a u32, or a vector of them with one for each lane.
template <class Word>
constexpr Word merged(const Instruction& instruction, const Word& d, const Word& value) {
    if (instruction.merge == Merge::multiply_add) return d * 33U + value;
    if (instruction.merge == Merge::xor_multiply) return (d ^ value) * 33U;
    const int left = instruction.merge == Merge::rotate_left_xor ? instruction.rotation : 32 - instruction.rotation;
    return ((d << left) | (d >> (32 - left))) ^ value;
}

/// One round. The four instructions that read the entry come last, but register 0 selects the entry before the first.
using Program = std::vector<Instruction>;

/// `period` is the height divided by the period's length.
Program generate_program(const Parameters& parameters, u64 period);

}  // namespace adit::progpow
