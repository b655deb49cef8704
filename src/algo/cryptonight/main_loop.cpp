#include "algo/cryptonight/main_loop.hpp"

#include "algo/cryptonight/program.hpp"
#include "algo/cryptonight/steps.hpp"
#include "core/error.hpp"

namespace adit::cryptonight {
namespace {

/// A block as two words.
using Words = std::array<u64, 2>;

Words added(const Words& x, const Words& y) {
    return {x[0] + y[0], x[1] + y[1]};
}

class PlainLoop {
public:
    PlainLoop(const Variant& variant, const keccak::State& s, ByteView input, u64 height, std::span<u8> scratchpad)
        : variant_(variant),
          scratchpad_(scratchpad),
          a_{s[0] ^ s[4], s[1] ^ s[5]},
          b_{s[2] ^ s[6], s[3] ^ s[7]},
          e_{s[8] ^ s[10], s[9] ^ s[11]},
          pointer_(a_[0]),
          tweak_(variant.base == Base::v1 ? v1_tweak(s, input) : 0),
          division_(s[12]),
          root_(static_cast<u32>(s[13])),
          program_(variant.base == Base::r ? generate_program(height) : Program()) {
        std::memcpy(registers_.data(), &s[12], 16);
    }

    void iterate() {
        Words c = aes_step();
        multiply_step(c);
        if (variant_.heavy) division_step();
        e_ = b_;
        b_ = c;
    }

private:
    Words read(u64 offset) const { return load<Words>(&scratchpad_[offset]); }
    void write(u64 offset, const Words& block) { store(&scratchpad_[offset], block); }

    Words aes_step() {
        const u64 j = pointer_ & variant_.mask();
        auto x = std::bit_cast<aes::Block>(read(j));
        if (variant_.ccx) disturb(x);
        const auto key = std::bit_cast<aes::Block>(a_);
        auto c = std::bit_cast<Words>(variant_.tube ? tube_round(x, key) : aes::round(x, key));
        if (variant_.base == Base::v2) shuffle(j, a_);
        if (variant_.base == Base::r) c = xored(c, shuffle(j, a_));
        write(j, xored(b_, c));
        if (variant_.base == Base::v1) scratchpad_[j + 11] = flip(scratchpad_[j + 11], variant_.xtl);
        return c;
    }

    void multiply_step(Words& c) {
        const u64 k = c[0] & variant_.mask();
        Words y = read(k);
        const Words key = a_;
        if (variant_.base == Base::v2) y[0] ^= divide_and_root(c);
        if (variant_.base == Base::r) y[0] ^= run_program();
        Words product{multiply_high(c[0], y[0]), c[0] * y[0]};
        if (variant_.base == Base::v2) {
            write(k ^ 0x10, xored(read(k ^ 0x10), product));
            product = xored(product, read(k ^ 0x20));
            shuffle(k, key);
        }
        if (variant_.base == Base::r) c = xored(c, shuffle(k, key));
        a_ = added(a_, product);
        write(k, {a_[0], a_[1] ^ tweak_ ^ (variant_.fold ? a_[0] : 0)});
        a_ = xored(a_, y);
        pointer_ = a_[0];
    }

    void division_step() {
        u8* const block = &scratchpad_[pointer_ & variant_.mask()];
        const auto n = load<i64>(block);
        const auto d = load<i32>(block + 8);
        const i64 quotient = heavy_quotient(n, d);
        store(block, n ^ quotient);
        pointer_ = (variant_.xhv ? ~d : d) ^ quotient;
    }

    /// Stirs the other three blocks of the line, and returns the XOR of what they held.
    Words shuffle(u64 offset, const Words& key) {
        Words first = read(offset ^ 0x10);
        const Words second = read(offset ^ 0x20);
        Words third = read(offset ^ 0x30);
        if (variant_.reverse) std::swap(first, third);
        write(offset ^ 0x10, added(third, e_));
        write(offset ^ 0x20, added(first, b_));
        write(offset ^ 0x30, added(second, key));
        return xored(first, xored(second, third));
    }

    /// Returns what the last iteration's results add to the multiplier.
    u64 divide_and_root(const Words& c) {
        const u64 last = division_ ^ (u64{root_} << 32);
        division_ = divide(c[1], static_cast<u32>(c[0]), root_);
        root_ = root(c[0] + division_);
        return last;
    }

    /// Returns what the last iteration's results add to the multiplier.
    u64 run_program() {
        Registers& r = registers_;
        const u64 last = joined(r[0] + r[1], r[2] + r[3]);
        std::ranges::transform(std::array{a_[0], a_[1], b_[0], e_[0], e_[1]}, &r[4],
                               [](u64 word) { return static_cast<u32>(word); });
        run(program_, r);
        a_ = xored(a_, {joined(r[2], r[3]), joined(r[0], r[1])});
        return last;
    }

    void disturb(aes::Block& x) {
        for (size_t i = 0; i < x.size(); ++i) {
            const float old = sums_[i];
            const float f = static_cast<float>(static_cast<i32>(x[i])) + old;
            sums_[i] = old + pin(f * (f * f));
            x[i] ^= static_cast<i32>(pin(old) * pinned_scale);
        }
    }

    Variant variant_;
    std::span<u8> scratchpad_;
    Words a_;
    Words b_;  ///< The last iteration's AES result.
    Words e_;  ///< The one before that.
    u64 pointer_;
    u64 tweak_;
    u64 division_;
    u32 root_;
    Program program_;
    Registers registers_{};
    std::array<float, 4> sums_{};
};

}  // namespace

void main_loop(const Variant& variant, const keccak::State& state, ByteView input, u64 height, std::span<u8> scratchpad,
               const std::stop_token& stop) {
    PlainLoop loop(variant, state, input, height, scratchpad);
    for (u32 iteration = 0; iteration < variant.iterations; ++iteration) {
        throw_if_stopped(stop);
        loop.iterate();
    }
}

}  // namespace adit::cryptonight
