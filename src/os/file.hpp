#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <string_view>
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

    File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    File& operator=(File&& other) noexcept;
    ~File();

    /// Whether read() would return at once, now or within `time`.
    bool awaits_reading(std::chrono::milliseconds time) const;

    /// How many bytes came, which may be none. Nothing at the end of the file.
    std::optional<size_t> read(std::span<char> bytes) const;

    /// Waits for as long as it takes, and gives whether all was written.
    bool write(std::string_view text) const;

    bool shows_colour() const;

private:
    explicit File(int descriptor);

    int descriptor_;
};

/// Opens the null device in place of a standard stream that is closed, so that no socket takes its place and gets the
/// log.
void fill_standard_streams();

}  // namespace adit::os
