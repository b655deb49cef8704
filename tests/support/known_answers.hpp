#pragma once

#include <functional>

#include <gtest/gtest.h>

#include "algo/hasher.hpp"
#include "support/vectors.hpp"
#include "support/works.hpp"

namespace adit::test {

/// Expects `hasher` to give the answer of each line of a vector file whose work is `wanted`, and one such at least.
inline void expect_known_answers(Hasher& hasher, const std::string& file,
                                 const std::function<bool(const Work&)>& wanted) {
    size_t checked = 0;
    for (const Vector& vector : read_vectors(file)) {
        const Attempt attempt = vector.attempt();
        if (!wanted(attempt.work)) continue;
        EXPECT_EQ(hasher.hash(attempt.work, attempt.nonce, {}), vector.digest()) << vector.line;
        ++checked;
    }
    EXPECT_GT(checked, 0U);
}

/// Tables whose light cache takes about half a second, and those that have one for good or none.
inline bool is_early(const TableKey& epoch) {
    return epoch.number < 5 || epoch.cache_bytes == 0;
}

/// The message of the `Exception` that `action` throws. Throwing none fails the test.
template <class Exception>
std::string message_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Exception& error) {
        return error.what();
    }
    ADD_FAILURE() << "nothing was thrown";
    return {};
}

}  // namespace adit::test
