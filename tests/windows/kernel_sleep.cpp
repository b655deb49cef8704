#include "hardware.hpp"

/// A program cannot put itself into that state on Windows.
void adit::mock::sleep_in_kernel(const std::string&) {
    std::abort();
}
