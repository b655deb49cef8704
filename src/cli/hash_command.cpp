#include "cli/commands.hpp"
#include "core/error.hpp"
#include "jsonl/hash_stream.hpp"

namespace adit::cli {

int run_hash(const Settings& settings, Context& context) {
    Settings adapted = settings;
    if (!adapted.devices.names_a_backend() && adapted.devices.numbers.empty()) adapted.devices.cpu = true;
    const Algorithm* usual = adapted.algorithm ? &fixed_algorithm(adapted) : nullptr;
    jsonl::LineInput input(adapted.input_file.value_or("-"), context.stop);

    const std::vector<engine::Device> devices = miner::choose_devices(context, adapted);
    context.log.say(devices.size() > 1 ? Tone::plain : Tone::detail, "Hashing on {}", miner::describe(devices.front()));
    miner::DetailReporter reporter(context.log);
    const u64 errors = jsonl::hash_stream(input, usual, *devices.front().processor, reporter, print, context.stop);
    if (errors > 0) throw Error("{} came back with an error", counted(errors, "line"));
    return 0;
}

}  // namespace adit::cli
