#include "cpu/keccak_batch.hpp"

#include <algorithm>

#include "cpu/simd.hpp"
#include "hash/keccak_rounds.hpp"

namespace adit::cpu {
namespace {

template <class Word>
void permute_in_lanes(std::span<std::array<Word, 25>> states, const Features& features) {
    if (states.size() == 1 || !features.avx2) {
        for (auto& state : states) keccak::permute(state);
        return;
    }
    run_vectorised(features, [&](auto width) {
        constexpr size_t at_once = width / sizeof(Word);
        for (size_t first = 0; first < states.size(); first += at_once) {
            const size_t count = std::min(at_once, states.size() - first);
            Vector<Word, width> words[25]{};  // NOLINT(modernize-avoid-c-arrays)
            for (size_t lane = 0; lane < count; ++lane)
                for (size_t i = 0; i < 25; ++i) words[i][lane] = states[first + lane][i];
            keccak::run_rounds<Word>(words);
            for (size_t lane = 0; lane < count; ++lane)
                for (size_t i = 0; i < 25; ++i) states[first + lane][i] = words[i][lane];
        }
    });
}

}  // namespace

void permute_all(std::span<keccak::State> states, const Features& features) {
    permute_in_lanes(states, features);
}

void permute_all(std::span<keccak::State800> states, const Features& features) {
    permute_in_lanes(states, features);
}

}  // namespace adit::cpu
