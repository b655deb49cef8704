// Loses its driver as soon as it starts, as adit would on a broken rig.
#include "cli/upkeep.hpp"

int main(int, char** argv) {  // NOLINT(bugprone-exception-escape): that fails the test.
    using namespace adit::cli;
    Log log(stderr, Settings());
    try {
        restart_process(DriverLost("GPU {}: it hangs", argv[1]), argv, Seconds(1), log);
    } catch (const adit::Error& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
