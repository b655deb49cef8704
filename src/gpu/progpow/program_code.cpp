#include "gpu/progpow/program_code.hpp"

#include "algo/progpow/program.hpp"

namespace adit::gpu {
namespace {

std::string value_code(const progpow::Instruction& instruction) {
    // In the order of progpow::Source.
    constexpr std::array maths{"add", "mul", "mul_hi", "min", "rotl", "rotr", "and", "or", "xor", "clz", "popcount"};
    if (instruction.source == progpow::Source::table) return fmt::format("lookup(shared, r[{}])", instruction.a);
    if (instruction.source == progpow::Source::entry) return fmt::format("word_of(data, {})", instruction.a);
    return fmt::format("math_{}(r[{}], r[{}])", maths.at(static_cast<size_t>(instruction.source)), instruction.a,
                       instruction.b);
}

}  // namespace

void define_progpow_program(SourceBuilder& builder, const progpow::Parameters& parameters, u64 period) {
    // In the order of progpow::Merge.
    constexpr std::array merges{"mul_add", "xor_mul", "rotl_xor", "rotr_xor"};
    std::string steps;
    std::string entry_merges;
    for (const progpow::Instruction& instruction : progpow::generate_program(parameters, period))
        (instruction.source == progpow::Source::entry ? entry_merges : steps) += fmt::format(
            "r[{0}] = merge_{1}(r[{0}], {2}, {3}); ", instruction.dst,
            merges.at(static_cast<size_t>(instruction.merge)), value_code(instruction), instruction.rotation);
    builder.define_code("PROGRAM_STEPS", steps).define_code("PROGRAM_MERGES", entry_merges);
    builder.define("REGISTERS", parameters.registers).define("ROUNDS", parameters.rounds);
    const progpow::Frame& frame = parameters.frame;
    builder.define_list("OPENING_TAIL", frame.opening_tail).define_list("CLOSING_TAIL", frame.closing_tail);
    builder.define("SHORT_FRAME", static_cast<u64>(frame.is_short));
}

}  // namespace adit::gpu
