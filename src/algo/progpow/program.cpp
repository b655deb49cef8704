#include "algo/progpow/program.hpp"

#include <algorithm>
#include <numeric>

#include "algo/progpow/random.hpp"

namespace adit::progpow {
namespace {

constexpr u32 math_sources = static_cast<u32>(Source::table);

/// Hands out all registers in turn, so that each is used about equally.
struct RegisterOrder {
    std::vector<u8> order;
    size_t taken = 0;

    explicit RegisterOrder(u32 registers) : order(registers) { std::iota(order.begin(), order.end(), 0); }

    u8 take() { return order[taken++ % order.size()]; }
};

}  // namespace

Program generate_program(const Parameters& parameters, u64 period) {
    const auto low = static_cast<u32>(period);
    const auto high = static_cast<u32>(period >> 32);
    auto random = Kiss99<u32>::seeded(low, high, low, high);

    const u32 registers = parameters.registers;
    RegisterOrder destinations(registers);
    RegisterOrder sources(registers);
    for (u32 i = registers - 1; i > 0; --i) {
        std::swap(destinations.order[i], destinations.order[random.draw() % (i + 1)]);
        std::swap(sources.order[i], sources.order[random.draw() % (i + 1)]);
    }

    Program program;
    const auto append = [&](Source source, u32 a, u32 b, u8 dst) {
        const u32 selector = random.draw();
        program.push_back({source, static_cast<u8>(a), static_cast<u8>(b), static_cast<Merge>(selector % 4), dst,
                           static_cast<u8>((selector >> 16) % 31 + 1)});
    };
    for (u32 i = 0; i < std::max(parameters.lookups, parameters.maths); ++i) {
        if (i < parameters.lookups) append(Source::table, sources.take(), 0, destinations.take());
        if (i < parameters.maths) {
            const u32 pair = random.draw() % (registers * (registers - 1));
            const u32 a = pair % registers;
            const u32 b = pair / registers;
            const u32 math = (random.draw() % math_sources + parameters.first_math) % math_sources;
            append(static_cast<Source>(math), a, b >= a ? b + 1 : b, destinations.take());
        }
    }
    for (u32 word = 0; word < entry_words / lanes; ++word)
        append(Source::entry, word, 0, word == 0 ? 0 : destinations.take());
    return program;
}

}  // namespace adit::progpow
