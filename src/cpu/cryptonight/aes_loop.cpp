// The main loop with AES instructions. A hash spends most of its time waiting for its next block, so several take
// turns step by step, and each asks for its block before the others run.
#include <memory>

#include "algo/cryptonight/main_loop.hpp"
#include "algo/cryptonight/steps.hpp"
#include "core/error.hpp"
#include "cpu/cryptonight/aes_round.hpp"
#include "cpu/cryptonight/float_masks.hpp"
#include "cpu/cryptonight/quick_root.hpp"
#include "cpu/cryptonight/stages.hpp"
#include "cpu/simd.hpp"

namespace adit::cpu {
namespace {

using cryptonight::Base;
using Block = AesBlock;

/// The properties that change a loop's instructions. The others only change its operands.
struct Form {
    Base base;
    bool reverse = false;
    bool ccx = false;
    bool heavy = false;
    bool tube = false;

    bool operator==(const Form&) const = default;
};

// A subscript on a member would keep the whole object in memory.
u64 low_of(Block block) {
    return block[0];
}

u64 high_of(Block block) {
    return block[1];
}

/// The state of one hash. It follows PlainLoop step for step.
template <Form F>
class TunedLoop {
public:
    void start(const cryptonight::Variant& variant, const Way& way) {
        const keccak::State& s = way.state;
        scratchpad_ = way.scratchpad.data();
        a0_ = s[0] ^ s[4];
        a1_ = s[1] ^ s[5];
        b_ = Block{s[2] ^ s[6], s[3] ^ s[7]};
        e_ = Block{s[8] ^ s[10], s[9] ^ s[11]};
        block_ = scratchpad_ + (a0_ & variant.mask());
        if (F.base == Base::v1) tweak_ = cryptonight::v1_tweak(s, way.input);
        division_ = s[12];
        root_ = static_cast<u32>(s[13]);
        r_ = load<CompiledProgram::Carried>(&bytes_of(s)[96]);
    }

    void aes_step(const cryptonight::Variant& variant) {
        Block x = read(block_);
        if constexpr (F.ccx) x = disturbed(x);
        const Block key{a0_, a1_};
        if constexpr (F.tube)
            x = std::bit_cast<Block>(
                cryptonight::tube_round(std::bit_cast<aes::Block>(x), std::bit_cast<aes::Block>(key)));
        else
            encrypt_round(x, key);
        c_ = x;
        if constexpr (F.base == Base::v2) shuffle(key, Block{});
        if constexpr (F.base == Base::r) c_ ^= shuffle(key, Block{});
        const Block stored = b_ ^ c_;
        store(block_, stored);
        if constexpr (F.base == Base::v1) block_[11] = flips[variant.xtl][reinterpret_cast<Vector<u8, 16>>(stored)[11]];
        block_ = scratchpad_ + (low_of(c_) & variant.mask());
    }

    void multiply_step(const cryptonight::Variant& variant, const CompiledProgram* program) {
        const Block key{a0_, a1_};
        u64 y0 = load<u64>(block_);
        const u64 y1 = load<u64>(block_ + 8);
        if constexpr (F.base == Base::v2) {
            y0 ^= division_ ^ (root_ << 32);
            division_ = cryptonight::divide(high_of(c_), static_cast<u32>(low_of(c_)), static_cast<u32>(root_));
            root_ = quick_root(low_of(c_) + division_);
        }
        if constexpr (F.base == Base::r) y0 ^= run(*program);
        const __uint128_t product = __uint128_t{low_of(c_)} * y0;
        auto high = static_cast<u64>(product >> 64);
        auto low = static_cast<u64>(product);
        if constexpr (F.base == Base::v2) {
            const Block change{high, low};
            high ^= load<u64>(beside(0x20));
            low ^= load<u64>(beside(0x20) + 8);
            shuffle(key, change);
        }
        if constexpr (F.base == Base::r) c_ ^= shuffle(key, Block{});
        a0_ += high;
        a1_ += low;
        store(block_, a0_);
        store(block_ + 8, F.base == Base::v1 ? a1_ ^ tweak_ ^ (variant.fold ? a0_ : 0) : a1_);
        a0_ ^= y0;
        a1_ ^= y1;
        block_ = scratchpad_ + (a0_ & variant.mask());
        e_ = b_;
        b_ = c_;
    }

    void division_step(const cryptonight::Variant& variant) {
        const auto n = load<i64>(block_);
        const auto d = load<i32>(block_ + 8);
        const i64 quotient = cryptonight::heavy_quotient(n, d);
        store(block_, n ^ quotient);
        block_ = scratchpad_ + (((variant.xhv ? ~d : d) ^ quotient) & variant.mask());
    }

    void prefetch() const { __builtin_prefetch(block_); }

private:
    /// cryptonight::flip() of every byte, without and with Variant::xtl.
    static constexpr auto flips = [] {
        std::array<std::array<u8, 256>, 2> table{};
        for (size_t i = 0; i < 512; ++i) table[i / 256][i % 256] = cryptonight::flip(static_cast<u8>(i), i >= 256);
        return table;
    }();

    /// Another block of the same line. The scratchpad's alignment lets the XOR work on the address.
    u8* beside(std::uintptr_t change) const {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        return reinterpret_cast<u8*>(reinterpret_cast<std::uintptr_t>(block_) ^ change);
    }

    static Block read(const u8* block) { return load<Block>(std::assume_aligned<16>(block)); }

    /// XORs `change` into the first of the three blocks before it stirs them.
    Block shuffle(Block key, Block change) {
        const Block first = read(beside(0x10)) ^ change;
        const Block second = read(beside(0x20));
        const Block third = read(beside(0x30));
        store(beside(0x10), (F.reverse ? first : third) + e_);
        store(beside(0x20), (F.reverse ? third : first) + b_);
        store(beside(0x30), second + key);
        return first ^ second ^ third;
    }

    u64 run(const CompiledProgram& program) {
        const u64 last = cryptonight::joined(r_.r0 + r_.r1, r_.r2 + r_.r3);
        r_ = program.run(r_, static_cast<u32>(a0_), static_cast<u32>(a1_), static_cast<u32>(low_of(b_)),
                         static_cast<u32>(low_of(e_)), static_cast<u32>(high_of(e_)));
        a0_ ^= cryptonight::joined(r_.r2, r_.r3);
        a1_ ^= cryptonight::joined(r_.r0, r_.r1);
        return last;
    }

    Block disturbed(Block x) {
        using Integers = Vector<i32, 16>;
        const Floats old = sums_;
        const Floats f = __builtin_convertvector(reinterpret_cast<Integers>(x), Floats) + old;
        sums_ = old + masked(f * (f * f), cryptonight::pin);
        const Floats scaled = masked(old, cryptonight::pin) * cryptonight::pinned_scale;
        return x ^ reinterpret_cast<Block>(__builtin_convertvector(scaled, Integers));
    }

    using Floats = Vector<float, 16>;

    u8* scratchpad_ = nullptr;
    u8* block_ = nullptr;  ///< What the next step reads.
    u64 a0_ = 0;
    u64 a1_ = 0;
    Block b_{};
    Block c_{};
    Block e_{};
    u64 tweak_ = 0;
    u64 division_ = 0;
    u64 root_ = 0;
    CompiledProgram::Carried r_{};
    Floats sums_{};
};

/// Calls `step(loop, way)` for each way. With a fixed count the loops' members can live in registers, as long as no
/// lambda captures the array.
template <class Loops, size_t Count, class Step>
void take_turns(Loops& loops, std::span<const Way, Count> ways, Step step) {
    const auto turn = [](auto& loop, const Way& way, Step own) {
        own(loop, way);
        if (Count > 1) loop.prefetch();
    };
    if constexpr (Count == std::dynamic_extent) {
        for (size_t way = 0; way < ways.size(); ++way) turn(loops[way], ways[way], step);
    } else {
        turn(std::get<0>(loops), ways[0], step);
        if constexpr (Count > 1) turn(std::get<1>(loops), ways[1], step);
        if constexpr (Count > 2) turn(std::get<2>(loops), ways[2], step);
        if constexpr (Count > 3) turn(std::get<3>(loops), ways[3], step);
    }
}

template <Form F, size_t Count>
[[gnu::flatten, gnu::noinline]] ADIT_USES_AES void run_ways(const cryptonight::Variant& shared_variant,
                                                            std::span<const Way> all_ways,
                                                            const CompiledProgram* program,
                                                            const std::stop_token& stop) {
    using Loop = TunedLoop<F>;
    constexpr u64 iterations_per_check = 4096;
    const cryptonight::Variant variant = shared_variant;  // No store to a scratchpad can change a local copy.
    const std::span<const Way, Count> ways(all_ways);
    std::array<Loop, std::min(Count, max_ways)> loops;
    take_turns(loops, ways, [&](Loop& loop, const Way& way) { loop.start(variant, way); });
    for (u64 done = 0; done < variant.iterations; done += iterations_per_check) {
        throw_if_stopped(stop);
        for (u64 left = std::min(iterations_per_check, variant.iterations - done); left > 0; --left) {
            take_turns(loops, ways, [&](Loop& loop, const Way&) { loop.aes_step(variant); });
            take_turns(loops, ways, [&](Loop& loop, const Way&) { loop.multiply_step(variant, program); });
            if constexpr (F.heavy)
                take_turns(loops, ways, [&](Loop& loop, const Way&) { loop.division_step(variant); });
        }
    }
}

template <Form F>
bool run_if_it_fits(const cryptonight::Variant& variant, std::span<const Way> ways, const CompiledProgram* program,
                    const std::stop_token& stop) {
    if (F != Form{variant.base, variant.reverse, variant.ccx, variant.heavy, variant.tube}) return false;
    // More than four have no room in registers, so one loop serves them all.
    constexpr std::array<decltype(&run_ways<F, 1>), 5> by_count{run_ways<F, 1>, run_ways<F, 2>, run_ways<F, 3>,
                                                                run_ways<F, 4>, run_ways<F, std::dynamic_extent>};
    by_count.at(std::min(by_count.size(), ways.size()) - 1)(variant, ways, program, stop);
    return true;
}

template <Form... Forms, class... Arguments>
bool run_fitting_form(const Arguments&... arguments) {
    return (run_if_it_fits<Forms>(arguments...) || ...);
}

}  // namespace

bool aes_loop(const cryptonight::Variant& variant, std::span<const Way> ways, const CompiledProgram* program,
              const std::stop_token& stop) {
    if (variant.fold && variant.base != Base::v1) return false;
    return run_fitting_form<Form{.base = Base::v0}, Form{.base = Base::v1}, Form{.base = Base::v2},
                            Form{.base = Base::v2, .reverse = true}, Form{.base = Base::r},
                            Form{.base = Base::v0, .ccx = true}, Form{.base = Base::v0, .heavy = true},
                            Form{.base = Base::v1, .heavy = true, .tube = true}>(variant, ways, program, stop);
}

}  // namespace adit::cpu
