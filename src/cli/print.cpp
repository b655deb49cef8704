#include "cli/commands.hpp"
#include "os/file.hpp"

namespace adit::cli {

void print(std::string_view text) try {
    os::File::standard_output().write_or_throw(text);
} catch (const std::system_error& error) {
    throw Error("cannot write to standard output: {}", error.code().message());
}

}  // namespace adit::cli
