#include "os/child.hpp"

#include <array>

#include "os/windows/spawn.hpp"

namespace adit::os {
namespace {

/// As on Linux, where these are 128 and the signal.
constexpr int status_interrupted = 130;
constexpr int status_killed = 137;

bool has_extension(const std::filesystem::path& path, const wchar_t* extension) {
    return CompareStringOrdinal(path.extension().c_str(), -1, extension, -1, TRUE) == CSTR_EQUAL;
}

bool is_batch_file(const std::filesystem::path& path) {
    return has_extension(path, L".bat") || has_extension(path, L".cmd");
}

/// For CommandLineToArgvW(), to which backslashes are special only before a quote.
std::wstring as_argument(std::wstring_view word) {
    std::wstring text = L"\"";
    size_t backslashes = 0;
    for (const wchar_t letter : word) {
        if (letter == L'"') text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L'"';
}

/// The path goes through a variable, which the interpreter expands once. So none of its signs means anything.
void run_through_interpreter(Spawn& spawn) {
    spawn.variables["ADIT_BATCH_FILE"] = narrow(spawn.program);
    std::array<wchar_t, MAX_PATH> folder{};
    require(GetSystemDirectoryW(folder.data(), MAX_PATH) != 0);
    spawn.program = folder.data() + std::wstring(L"\\cmd.exe");
    spawn.command_line = LR"(cmd.exe /d /v:off /s /c ""%ADIT_BATCH_FILE%"")";
}

HANDLE process_of(std::intptr_t id) {
    return reinterpret_cast<HANDLE>(id);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): Linux needs the copy.
Child::Child(std::vector<std::string> words, const Variables& variables, Output output) {
    Spawn spawn{.program = std::filesystem::absolute(wide(words.at(0))),
                .variables = variables,
                .shares_output = output == Output::shown};
    for (const std::string& word : words)
        spawn.command_line += (spawn.command_line.empty() ? L"" : L" ") + as_argument(wide(word));
    if (is_batch_file(spawn.program)) run_through_interpreter(spawn);
    id_ = reinterpret_cast<std::intptr_t>(std::move(spawn).start().release());
}

std::optional<int> Child::status() {
    if (status_ || WaitForSingleObject(process_of(id_), 0) == WAIT_TIMEOUT) return status_;
    DWORD code = EXIT_FAILURE;
    GetExitCodeProcess(Handle(process_of(id_)).get(), &code);
    return status_ = code == STATUS_CONTROL_C_EXIT ? status_interrupted : static_cast<int>(code);
}

void Child::kill() {
    if (!status()) TerminateProcess(process_of(id_), status_killed);
}

std::string own_program() {
    std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), UNICODE_STRING_MAX_CHARS));
    return narrow(path);
}

bool is_program(const std::filesystem::path& path) {
    std::error_code unknown;
    return is_regular_file(path, unknown) && (has_extension(path, L".exe") || is_batch_file(path));
}

}  // namespace adit::os
