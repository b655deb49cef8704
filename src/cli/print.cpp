#include <cerrno>
#include <cstdio>

#include "cli/commands.hpp"

namespace adit::cli {

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw Error("cannot write to standard output: {}", std::generic_category().message(errno));
}

}  // namespace adit::cli
