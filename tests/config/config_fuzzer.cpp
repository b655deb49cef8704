#include <algorithm>
#include <cstdlib>

#include "config/config_file.hpp"
#include "core/error.hpp"

/// Any text is read, or refused with its place in words that are safe to print.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    adit::config::Settings settings;
    try {
        adit::config::read_config({data, size}, "file", settings);
        if (settings.client.pools.empty()) std::abort();
    } catch (const adit::InputError& error) {
        const std::string_view message = error.what();
        const bool is_printable =
            std::ranges::all_of(message, [](char letter) { return letter >= ' ' && letter <= '~'; });
        if (!message.starts_with("file:") || !is_printable) std::abort();
    }
    return 0;
}
