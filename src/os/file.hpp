#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace adit::os {

/// An open file, pipe or terminal, with no buffer. Failures are thrown as std::system_error unless a function says
/// otherwise.
class File {
public:
    static File standard_input();
    static File standard_output();
    static File standard_error();
    static File to_read(const std::string& path);
    /// It never waits, as opening a named pipe that nobody reads would.
    static File to_append(const std::string& path);

    /// Whether read() would return at once, now or within `time`.
    bool awaits_reading(std::chrono::milliseconds time) const;

    /// How many bytes came, which may be none. Nothing at the end of the file.
    std::optional<size_t> read(std::span<char> bytes) const;

    /// Waits for as long as it takes.
    void write_or_throw(std::string_view text) const;

    /// The same, but gives whether all was written.
    bool write(std::string_view text) const try {
        write_or_throw(text);
        return true;
    } catch (const std::system_error&) {
        return false;
    }

    /// Whether it is a terminal that takes escape sequences. A console of Windows is made to.
    bool shows_colour() const;

private:
    struct State;
    explicit File(std::shared_ptr<State> state) : state_(std::move(state)) {}

    std::shared_ptr<State> state_;
};

}  // namespace adit::os
