#pragma once

#include "adit/adit.h"
#include "core/error.hpp"
#include "judge/judge.hpp"

// Translates between the C interface's types and the layers'. What comes in is checked, and a fault is an InputError.
namespace adit::capi {

template <class T>
T& required(T* pointer, std::string_view name) {
    if (pointer == nullptr) throw InputError("{} is null", name);
    return *pointer;
}

const Algorithm& algorithm_named(const char* name);
Attempt attempt_from(const adit_work& work);
judge::Submission submission_from(const adit_share& share);
judge::Submission submission_from(const adit_text_share& share);

adit_digest to_c(const Digest& digest);
void write_verdict(const judge::Ruling& ruling, adit_verdict& verdict) noexcept;
void write_verdict(const judge::Ruling& ruling, adit_text_verdict& verdict) noexcept;

/// The status for an exception. Its message goes to `error` unless that is null.
adit_status report(const std::exception_ptr& failure, adit_error* error) noexcept;

/// Runs `action` so that no exception passes.
template <class Action>
adit_status guarded(adit_error* error, const Action& action) noexcept {
    try {
        if (error != nullptr) *error = {};
        action();
        return ADIT_OK;
    } catch (...) {
        return report(std::current_exception(), error);
    }
}

}  // namespace adit::capi
