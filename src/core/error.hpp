#pragma once

#include <stdexcept>
#include <stop_token>
#include <utility>

#include <fmt/core.h>

namespace adit {

/// A failure whose message is written for the user: what failed, with the numbers, and what to try.
class Error : public std::runtime_error {
public:
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// A command line, a file or a pool gave us something that is not valid.
class InputError : public Error {
public:
    using Error::Error;
};

/// The work does not fit the device or the host. Smaller work may still succeed.
class OutOfMemory : public Error {
public:
    using Error::Error;
};

/// Unwinds a long computation whose stop token has fired. It is no failure, so it is no Error.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

inline void throw_if_stopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Cancelled();
}

}  // namespace adit
