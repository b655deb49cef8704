#include "cli/commands.hpp"
#include "core/error.hpp"
#include "jsonl/hash_stream.hpp"

namespace adit::cli {

int run_hash(const Settings& given, Context& context) {
    Settings settings = given;
    if (!settings.devices.names_a_backend() && settings.devices.numbers.empty()) settings.devices.cpu = true;
    const Algorithm* usual = settings.algorithm ? &fixed_algorithm(settings) : nullptr;
    jsonl::LineInput input(settings.input_file.value_or("-"), context.stop);

    const std::vector<engine::Device> devices = miner::choose_devices(context, settings);
    context.log.say(devices.size() > 1 ? Tone::plain : Tone::detail, "Hashing on {}", miner::describe(devices.front()));
    miner::DetailReporter reporter(context.log);
    const u64 errors = jsonl::hash_stream(input, usual, *devices.front().processor, reporter, print, context.stop);
    if (errors > 0) throw Error("{} came back with an error", counted(errors, "line"));
    return 0;
}

}  // namespace adit::cli
