#pragma once

#include "jsonl/verify_line.hpp"
#include "judge/cache_builder.hpp"

namespace adit::jsonl {

/// From epoch 1920 on, which is twice as far as any chain has come, building a light cache keeps other lines waiting.
inline constexpr u64 costly_cache_bytes = 256_MiB;

struct VerifyCounts {
    u64 valid = 0;
    u64 invalid = 0;
    u64 errors = 0;

    u64 lines() const { return valid + invalid + errors; }
};

struct VerifyPlan {
    UsualTerms usual;
    u32 threads = 1;
    bool has_card = false;
};

/// Answers every line of `input` in order, a block at a time. `ahead` hears of the work of valid shares.
VerifyCounts verify_stream(LineInput& input, const judge::Judge& judge, judge::CacheBuilder& ahead,
                           const VerifyPlan& plan, const std::function<void(std::string_view)>& write,
                           const std::stop_token& stop);

}  // namespace adit::jsonl
