#include <csignal>

#include <sys/prctl.h>
#include <sys/wait.h>

#include "folder.hpp"
#include "hardware.hpp"

namespace adit::mock {

/// The parent of vfork() waits in the state that a driver's victims are in, but can still be killed.
void sleep_in_kernel(const std::string& subject) {
    const std::string file = path_of(subject);
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork,bugprone-unsafe-functions)
    const pid_t child = vfork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        while (access(file.c_str(), F_OK) == 0) usleep(20'000);
        _exit(0);
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork,bugprone-unsafe-functions)
    waitpid(child, nullptr, 0);
}

}  // namespace adit::mock
