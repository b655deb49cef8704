#pragma once

#include <optional>

#include "pool/settings.hpp"

namespace adit::pool {

/// Decides which pool to try after a failure, and how soon.
class Rotation {
public:
    struct Step {
        size_t index;
        Duration pause;

        bool operator==(const Step&) const = default;
    };

    /// How far the connection that failed had come.
    enum class Progress { none, worked, stable };

    /// `settings` outlive the rotation.
    explicit Rotation(const ClientSettings& settings) : settings_(settings) {}

    /// Nothing if it is time to give up. `is_lasting` spares the pool its remaining retries.
    std::optional<Step> after_failure(size_t index, Progress progress, bool is_lasting);

private:
    Duration pause() const;

    const ClientSettings& settings_;
    size_t index_ = 0;
    u32 failures_ = 0;     ///< In a row, of the pool at index_.
    u32 idle_rounds_ = 0;  ///< Of the whole list, since the last job.
};

}  // namespace adit::pool
