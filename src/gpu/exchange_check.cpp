#include "gpu/exchange_check.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "gpu/kernel_series.hpp"
#include "gpu/pace.hpp"
#include "gpu/source_builder.hpp"

namespace adit::gpu {
namespace {

constexpr u32 check_groups = 4;
constexpr u32 check_steps = 64;

std::vector<u32> words_after_check(u32 threads, u32 lanes) {
    std::vector<u32> words(threads);
    std::vector<u32> shown(threads);
    std::iota(words.begin(), words.end(), 0);
    for (u32 step = 0; step < check_steps; ++step) {
        for (u32 i = 0; i < threads; ++i) shown[i] = words[i] * 33 + words[i / lanes * lanes + step % lanes];
        for (u32 i = 0; i < threads; ++i)
            words[i] = std::rotl(shown[i], 7) ^ shown[i / lanes * lanes + (i + step) % lanes];
    }
    return words;
}

}  // namespace

void check_exchange(const Card& card, const std::stop_token& stop) {
    const u32 threads = std::min(256U, std::bit_floor(card.traits().max_group_threads));
    for (const u32 lanes : {4, 8, 16}) {
        SourceBuilder builder(card.traits(), "check_teams", threads);
        builder.define("STEPS", check_steps).include_teams(lanes, card.traits().exchange()).include("team_check.cl");
        const KernelPtr kernel = await_kernel(compile_soon(card, builder.source()), stop);

        const std::vector<u32> known = words_after_check(check_groups * threads, lanes);
        const auto buffer = card.device().allocate(bytes_of(known).size());
        const auto staging = card.device().allocate_staging(bytes_of(known).size());
        const auto queue = card.device().make_queue();
        queue->launch(*kernel, check_groups, std::array<Argument, 1>{buffer.get()});
        queue->read(*buffer, bytes_of(known).size(), *staging);
        drain(*queue);
        if (!std::ranges::equal(staging->bytes(), bytes_of(known)))
            throw Error("teams of {} threads got wrong words", lanes);
    }
}

}  // namespace adit::gpu
