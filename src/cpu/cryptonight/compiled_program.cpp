#include "cpu/cryptonight/compiled_program.hpp"

#include <algorithm>

#ifdef __x86_64__
#include <xbyak/xbyak.h>
#endif

namespace adit::cpu {
namespace {

#ifdef __x86_64__
/// Assembles a CompiledProgram::Function for the System V calling convention.
class ProgramAssembler : public Xbyak::CodeGenerator {
public:
    explicit ProgramAssembler(const cryptonight::Program& program) : CodeGenerator(4096, Xbyak::DontSetProtectRWE) {
        // A rotation takes its count in ECX, so the argument that arrives there moves out.
        const std::array r{eax, r10d, r11d, ebx, esi, edx, ebp, r8d, r9d};
        push(rbx);
        push(rbp);
        mov(ebp, ecx);
        for (size_t i = 0; i < 4; ++i) mov(r[i], dword[rdi + 4 * i]);
        for (const cryptonight::Instruction& instruction : program)
            emit(instruction, r.at(instruction.dst), r.at(instruction.src));
        for (size_t i = 0; i < 4; ++i) mov(dword[rdi + 4 * i], r[i]);
        pop(rbp);
        pop(rbx);
        ret();
        setProtectModeRE();
    }

private:
    void emit(const cryptonight::Instruction& instruction, const Xbyak::Reg32& dst, const Xbyak::Reg32& src) {
        using cryptonight::Op;
        // clang-format off
        switch (instruction.op) {
            case Op::mul:  imul(dst, src); break;
            case Op::add:  add(dst, instruction.constant); add(dst, src); break;
            case Op::sub:  sub(dst, src); break;
            case Op::ror:  mov(ecx, src); ror(dst, cl); break;
            case Op::rol:  mov(ecx, src); rol(dst, cl); break;
            case Op::xor_: xor_(dst, src); break;
        }
        // clang-format on
    }
};
#endif

}  // namespace

CompiledProgram::CompiledProgram(u64 height, [[maybe_unused]] const Features& features)
    : height_(height), program_(cryptonight::generate_program(height)) {
#ifdef __x86_64__
    if (!features.generated_code) return;
    try {
        const auto assembler = std::make_shared<const ProgramAssembler>(program_);
        function_ = assembler->getCode<Function>();
        code_ = assembler;
    } catch (const Xbyak::Error&) {  // NOLINT(bugprone-empty-catch): the system allows no executable memory.
    }
#endif
}

void CompiledProgram::interpret(cryptonight::Registers& r, const std::array<u32, 5>& inputs) const {
    std::ranges::copy(inputs, &r[4]);
    cryptonight::run(program_, r);
}

}  // namespace adit::cpu
