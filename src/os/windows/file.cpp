#include "os/file.hpp"

#include <algorithm>
#include <future>
#include <thread>

#include "os/process.hpp"
#include "os/windows/api.hpp"

namespace adit::os {
namespace {

constexpr DWORD piece_size = 1 << 16;

/// Others may read, rename or delete the file meanwhile, as on Linux.
Handle open_file(const std::string& path, DWORD access, DWORD disposition) {
    return opened(CreateFileW(wide(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr));
}

std::optional<std::string> read_console(HANDLE console) {
    constexpr wchar_t control_z = 0x1A;
    std::wstring line(piece_size / 8, L'\0');
    DWORD count = 0;
    // Ctrl-C ends the call with nothing read.
    if (!ReadConsoleW(console, line.data(), piece_size / 8, &count, nullptr))
        require(GetLastError() == ERROR_OPERATION_ABORTED);
    line.resize(count);
    return line.starts_with(control_z) ? std::nullopt : std::optional(narrow(line));
}

/// Waits for some bytes. Nothing at the end of the file.
std::optional<std::string> read_piece(HANDLE file) {
    if (is_console(file)) return read_console(file);
    std::string bytes(piece_size, '\0');
    DWORD count = 0;
    if (!ReadFile(file, bytes.data(), piece_size, &count, nullptr)) {
        require(GetLastError() == ERROR_BROKEN_PIPE);
        return std::nullopt;
    }
    bytes.resize(count);
    return count == 0 ? std::nullopt : std::optional(bytes);
}

bool is_known_to_have_input(HANDLE file) {
    DWORD waiting = 0;
    return GetFileType(file) == FILE_TYPE_DISK ||
           (PeekNamedPipe(file, nullptr, 0, nullptr, &waiting, nullptr) && waiting > 0);
}

template <class Letter, class Write>
void write_in_pieces(HANDLE file, std::basic_string_view<Letter> text, Write* write) {
    for (DWORD written = 0; !text.empty(); text.remove_prefix(written))
        require(
            write(file, text.data(), static_cast<DWORD>(std::min<size_t>(text.size(), piece_size)), &written, nullptr));
}

}  // namespace

struct File::State {
    explicit State(DWORD stream) : handle(GetStdHandle(stream)) {}
    explicit State(Handle file) : handle(file.get()), owner(std::move(file)) {}

    HANDLE handle;
    Handle owner;
    /// Windows cannot wait for a pipe or a typed line without reading it, so a thread reads ahead.
    std::future<std::optional<std::string>> coming;
    std::string unread;
};

File File::standard_input() {
    return File(std::make_shared<State>(STD_INPUT_HANDLE));
}

File File::standard_output() {
    return File(std::make_shared<State>(STD_OUTPUT_HANDLE));
}

File File::standard_error() {
    return File(std::make_shared<State>(STD_ERROR_HANDLE));
}

File File::to_read(const std::string& path) {
    return File(std::make_shared<State>(open_file(path, GENERIC_READ, OPEN_EXISTING)));
}

File File::to_append(const std::string& path) {
    return File(std::make_shared<State>(open_file(path, FILE_APPEND_DATA | SYNCHRONIZE, OPEN_ALWAYS)));
}

bool File::awaits_reading(std::chrono::milliseconds time) const {
    if (!state_->coming.valid()) {
        if (!state_->unread.empty() || is_known_to_have_input(state_->handle)) return true;
        std::packaged_task task([handle = state_->handle] { return read_piece(handle); });
        state_->coming = task.get_future();
        std::thread([task = std::move(task), kept_open = state_]() mutable { task(); }).detach();
    }
    return state_->coming.wait_for(time) == std::future_status::ready;
}

std::optional<size_t> File::read(std::span<char> bytes) const {
    if (state_->unread.empty()) {
        std::optional<std::string> piece = state_->coming.valid() ? state_->coming.get() : read_piece(state_->handle);
        if (!piece) return std::nullopt;
        state_->unread = std::move(*piece);
    }
    const size_t count = state_->unread.copy(bytes.data(), bytes.size());
    state_->unread.erase(0, count);
    return count;
}

void File::write_or_throw(std::string_view text) const {
    // A console would read bytes in its own code page.
    if (is_console(state_->handle))
        write_in_pieces<wchar_t>(state_->handle, wide(text), WriteConsoleW);
    else
        write_in_pieces(state_->handle, text, WriteFile);
}

bool File::shows_colour() const {
    DWORD mode = 0;
    return environment("NO_COLOR").value_or("").empty() && environment("TERM") != "dumb" &&
           GetConsoleMode(state_->handle, &mode) &&
           SetConsoleMode(state_->handle, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace adit::os
