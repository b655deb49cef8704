#include "algo/cryptonight/program.hpp"

#include <algorithm>
#include <optional>

#include "hash/blake.hpp"

namespace adit::cryptonight {
namespace {

constexpr size_t min_length = 60;
constexpr size_t max_length = 70;
constexpr u32 schedule_cycles = 45;

constexpr bool is_rotation(Op op) {
    return op == Op::ror || op == Op::rol;
}

/// Cycles on the three-unit processor that the program is scheduled for.
constexpr u32 cost(Op op) {
    return std::array<u32, 6>{3, 2, 1, 2, 2, 1}[static_cast<size_t>(op)];
}

/// Cycles on ideal hardware.
constexpr u32 least_cost(Op op) {
    return op == Op::mul ? 3 : 1;
}

class RandomBytes {
public:
    explicit RandomBytes(u64 height) {
        store(buffer_.data(), height);
        buffer_[20] = 0xda;
    }

    template <class T>
    T take() {
        if (position_ + sizeof(T) > buffer_.size()) {
            buffer_ = blake::hash256(buffer_);
            position_ = 0;
        }
        position_ += sizeof(T);
        return load<T>(&buffer_[position_ - sizeof(T)]);
    }

private:
    Hash256 buffer_{};
    size_t position_ = buffer_.size();
};

Instruction draw_instruction(RandomBytes& random) {
    constexpr std::array ops{Op::mul, Op::mul, Op::mul, Op::add, Op::sub, Op::ror, Op::xor_, Op::xor_};
    const u8 byte = random.take<u8>();
    Instruction drawn{.op = ops[byte & 7], .dst = static_cast<u8>((byte >> 3) & 3), .src = static_cast<u8>(byte >> 5)};
    if (drawn.op == Op::ror && random.take<u8>() >= 0x80) drawn.op = Op::rol;
    if (drawn.src == drawn.dst && drawn.op != Op::mul && !is_rotation(drawn.op)) drawn.src = 8;
    return drawn;
}

/// One try at a program: it keeps the drawn instructions that fit the schedule.
class Scheduler {
public:
    Program build(RandomBytes& random) && {
        for (int draws = 0; draws < 256 && has_room(); ++draws) offer(draw_instruction(random), random);
        lengthen();
        return std::move(program_);
    }

private:
    struct Register {
        u32 ready = 0;  ///< The cycle in which its value is known.
        u32 depth = 0;  ///< The same on ideal hardware.
        u8 tag = 255;   ///< Tells its values apart.
        Op last_op = Op::mul;
        u8 last_tag = 0;  ///< Of the source of `last_op`.
    };

    std::span<Register> written() { return std::span(registers_).first(4); }

    bool has_room() {
        return program_.size() < min_length && misses_ < 64 &&
               std::ranges::min(written(), {}, &Register::ready).ready < schedule_cycles;
    }

    /// Whether the instruction could be merged with the last one that wrote its register.
    bool is_redundant(const Instruction& next) const {
        const Register& dst = registers_[next.dst];
        if (is_rotation(next.op) && is_rotation(dst.last_op)) return true;
        return next.op != Op::mul && next.op == dst.last_op && registers_[next.src].tag == dst.last_tag;
    }

    std::optional<size_t> free_unit(Op op, u32 cycle) const {
        if (is_rotation(op) && cycle < 2 * rotations_) return std::nullopt;
        for (size_t unit = op == Op::mul ? 1 : 3; unit-- > 0;)
            if (!busy_[cycle][unit] && (op != Op::add || !busy_[cycle + 1][unit])) return unit;
        return std::nullopt;
    }

    void offer(Instruction next, RandomBytes& random) {
        if (is_redundant(next)) return;
        Register& dst = registers_[next.dst];
        const Register src = registers_[next.src];
        u32 cycle = std::max(dst.ready, src.ready);
        while (cycle < schedule_cycles && !free_unit(next.op, cycle)) ++cycle;
        if (cycle > dst.ready + 7) return;
        if (cycle + cost(next.op) > schedule_cycles) {
            ++misses_;
            return;
        }

        const size_t unit = *free_unit(next.op, cycle);
        busy_[cycle][unit] = true;
        if (next.op == Op::add) {
            busy_[cycle + 1][unit] = true;
            next.constant = random.take<u32>();
        }
        if (is_rotation(next.op)) ++rotations_;
        dst = {.ready = cycle + cost(next.op),
               .depth = std::max(dst.depth, src.depth) + least_cost(next.op),
               .tag = static_cast<u8>(program_.size()),
               .last_op = next.op,
               .last_tag = src.tag};
        program_.push_back(next);
    }

    /// Adds instructions until ideal hardware, too, needs the whole schedule.
    void lengthen() {
        for (size_t i = 0; program_.size() < max_length; ++i) {
            const std::span<Register> all = written();
            const auto dst = std::ranges::min_element(all, {}, &Register::depth);
            const auto src = std::ranges::max_element(all, {}, &Register::depth);
            if (src->depth >= schedule_cycles) return;
            const Op op = i % 3 == 0 ? Op::ror : Op::mul;
            dst->depth = src->depth + least_cost(op);
            program_.push_back({op, static_cast<u8>(dst - all.begin()), static_cast<u8>(src - all.begin()), 0});
        }
    }

    Program program_;
    std::array<Register, 9> registers_{{{.tag = 0}, {.tag = 1}, {.tag = 2}, {.tag = 3}}};
    std::array<std::array<bool, 3>, schedule_cycles + 1> busy_{};
    u32 misses_ = 0;
    u32 rotations_ = 0;
};

}  // namespace

Program generate_program(u64 height) {
    RandomBytes random(height);
    for (;;) {
        Program program = Scheduler().build(random);
        if (program.size() >= min_length && std::ranges::count(program, 8, &Instruction::src) > 0) return program;
    }
}

void run(const Program& program, Registers& r) {
    for (const auto& [op, dst, src, constant] : program) {
        // clang-format off
        switch (op) {
            case Op::mul:  r[dst] *= r[src]; break;
            case Op::add:  r[dst] += r[src] + constant; break;
            case Op::sub:  r[dst] -= r[src]; break;
            case Op::ror:  r[dst] = std::rotr(r[dst], static_cast<int>(r[src] % 32)); break;
            case Op::rol:  r[dst] = std::rotl(r[dst], static_cast<int>(r[src] % 32)); break;
            case Op::xor_: r[dst] ^= r[src]; break;
        }
        // clang-format on
    }
}

}  // namespace adit::cryptonight
