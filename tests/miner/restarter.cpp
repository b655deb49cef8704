// Loses its driver as soon as it starts, as adit would on a broken rig.
#include "miner/recovery.hpp"

int main(int, char** argv) {  // NOLINT(bugprone-exception-escape): that fails the test.
    using namespace adit::miner;
    Log log(adit::os::File::standard_error(), Settings());
    try {
        restart_process(DriverLost("GPU {}: it hangs", argv[1]), argv, Seconds(1), log);
    } catch (const adit::Error& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
