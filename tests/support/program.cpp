#include "support/program.hpp"

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/error.hpp"
#include "core/values.hpp"
#include "support/eventually.hpp"

namespace adit::test {

ScratchFile::ScratchFile(std::string_view content) : path_(std::filesystem::temp_directory_path() / "adit-XXXXXX") {
    close(mkstemp(path_.data()));
    std::ofstream(path_) << content;
}

ScratchFile::~ScratchFile() {
    unlink(path_.c_str());
}

std::string ScratchFile::content() const {
    std::ostringstream text;
    text << std::ifstream(path_).rdbuf();
    return text.str();
}

Program::Program(const std::string& name, const std::string& words, const std::string& output) {
    std::vector<std::string> arguments{name};
    for (const std::string_view word : split(words, ' ')) arguments.emplace_back(word);
    std::vector<char*> pointers(arguments.size() + 1);
    for (size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error("no pipe");
    input_ = ends[1];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (output.empty() ? output_.path() : output).c_str(),
                                     output.starts_with("/dev/pts") ? O_RDWR : O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors_.path().c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (!output.empty()) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const int failure = posix_spawnp(&process_, name.c_str(), &actions, &attributes, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    close(ends[0]);
    if (failure != 0) throw Error("cannot start {}", name);
}

Program::~Program() {
    if (process_ == 0) return;
    signal(SIGKILL);
    wait();
}

void Program::type(std::string_view text) const {
    if (write(input_, text.data(), text.size()) != std::ssize(text)) throw Error("cannot write to the program");
}

void Program::signal(int number) const {
    if (process_ != 0) kill(process_, number);
}

bool Program::shows(std::string_view text) const {
    return eventually([&] { return (output() + errors()).find(text) != std::string::npos; });
}

int Program::finish() {
    close(std::exchange(input_, -1));
    return wait();
}

int Program::wait() {
    int status = 0;
    waitpid(std::exchange(process_, 0), &status, 0);
    if (input_ >= 0) close(std::exchange(input_, -1));
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace adit::test
