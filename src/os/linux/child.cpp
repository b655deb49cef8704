#include "os/child.hpp"

#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/linux/command.hpp"

namespace adit::os {
namespace {

void withhold_files(posix_spawn_file_actions_t& actions, Child::Output output) {
    // Drivers keep a card's memory for as long as any process has their files open.
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/proc/self/fd", error), end; entry != end; entry.increment(error))
        if (const int descriptor = std::stoi(entry->path().filename()); descriptor > STDERR_FILENO)
            posix_spawn_file_actions_addclose(&actions, descriptor);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (output == Child::Output::shown) return;
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
}

}  // namespace

Child::Child(std::vector<std::string> words, const Variables& variables, Output output) {
    std::vector<std::string> entries = environment_with(variables);
    const std::vector<char*> arguments = pointers_to(words);
    const std::vector<char*> environment = pointers_to(entries);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    withhold_files(actions, output);
    // This process blocks the signals that should end the child.
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    // Whoever started this process may have left it ignored, and then no status is kept.
    std::signal(SIGCHLD, SIG_DFL);

    pid_t id = 0;
    const int failure = posix_spawn(&id, arguments[0], &actions, &attributes, arguments.data(), environment.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw std::system_error(failure, std::generic_category());
    id_ = id;
}

std::optional<int> Child::status() {
    if (status_) return status_;
    int outcome = 0;
    const pid_t ended = waitpid(static_cast<pid_t>(id_), &outcome, WNOHANG);
    if (ended < 0) status_ = EXIT_FAILURE;
    if (ended > 0) status_ = WIFEXITED(outcome) ? WEXITSTATUS(outcome) : 128 + WTERMSIG(outcome);
    return status_;
}

void Child::kill() {
    if (!status()) ::kill(static_cast<pid_t>(id_), SIGKILL);
}

std::string own_program() {
    return reinterpret_cast<const char*>(getauxval(AT_EXECFN));  // NOLINT(performance-no-int-to-ptr)
}

bool is_program(const std::filesystem::path& path) {
    std::error_code unknown;
    return is_regular_file(path, unknown) && access(path.c_str(), X_OK) == 0;
}

}  // namespace adit::os
