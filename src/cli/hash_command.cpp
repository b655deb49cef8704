#include "cli/context.hpp"
#include "cli/hash_stream.hpp"
#include "core/error.hpp"

namespace adit::cli {

int run_hash(Context& context) {
    Settings settings = context.settings;
    if (!settings.devices.names_a_backend() && settings.devices.numbers.empty()) settings.devices.cpu = true;
    const Algorithm* usual = settings.algorithm ? &fixed_algorithm(settings) : nullptr;
    LineReader input(settings.input_file.value_or("-"), context.stop);

    const std::vector<engine::Device> devices = choose_devices(context, settings);
    context.log.say(devices.size() > 1 ? Tone::plain : Tone::detail, "Hashing on {}", describe(devices.front()));
    DetailReporter reporter(context.log);
    const u64 errors = hash_stream(input, usual, *devices.front().processor, reporter, print, context.stop);
    if (errors > 0) throw Error("{} came back with an error", counted(errors, "line"));
    return 0;
}

}  // namespace adit::cli
