#include "cpu/cryptonight/compiled_program.hpp"

#ifdef __x86_64__
#include <xbyak/xbyak.h>
#endif

namespace adit::cpu {
namespace {

#ifdef __x86_64__
/// Assembles the code that CompiledProgram::run() calls. It changes only the first four registers and ECX.
class ProgramAssembler : public Xbyak::CodeGenerator {
public:
    explicit ProgramAssembler(const cryptonight::Program& program) : CodeGenerator(4096, Xbyak::DontSetProtectRWE) {
        const std::array r{eax, edx, ebx, esi, edi, r8d, r9d, r10d, r11d};
        for (const cryptonight::Instruction& instruction : program)
            emit(instruction, r.at(instruction.dst), r.at(instruction.src));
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
        entry_ = assembler->getCode();
        code_ = assembler;
    } catch (const Xbyak::Error&) {  // NOLINT(bugprone-empty-catch): the system allows no executable memory.
    }
#endif
}

}  // namespace adit::cpu
