#include "miner/reboot.hpp"

#include "core/sleep.hpp"
#include "os/child.hpp"

namespace adit::miner {
namespace {

/// A service's manager ends the program together with adit, so adit does not end at once.
constexpr Seconds reboot_program_patience{10};

/// Gives why it failed, or nothing.
std::string run_reboot_program(const Context& context, const std::string& reason) try {
    os::Child program({context.settings.reboot_program}, {{"ADIT_FAULT", reason}}, os::Child::Output::shown);
    const engine::Time end = engine::now() + reboot_program_patience;
    while (!program.status() && engine::now() < end && sleep_unless_stopped(Seconds(0.02), context.stop)) {
    }
    // A reboot may well end the program with a signal.
    const int status = program.status().value_or(0);
    return status == 0 || status > 128 ? "" : fmt::format("it ended with status {}", status);
} catch (const std::system_error& error) {
    return error.code().message();
}

}  // namespace

void ask_for_reboot(Context& context, std::span<const ProcessorInfo> cards, const std::string& reason) {
    const std::string& program = context.settings.reboot_program;
    if (program.empty()) return;
    const Records records(context.settings);
    std::vector<ProcessorInfo> untried(cards.begin(), cards.end());
    std::erase_if(untried, [&](const ProcessorInfo& card) { return records.has_had_reboot(card); });
    if (untried.empty()) {
        context.log.say(Tone::warning, "{} has been run for this fault before, and is not run again", program);
        return;
    }
    // There may be no time for either once the program runs.
    for (const ProcessorInfo& card : untried) records.set_had_reboot(card, true);
    context.log.say(Tone::warning, "Running {}", program);
    context.log.drain();
    const std::string failure = run_reboot_program(context, reason);
    if (failure.empty()) return;
    context.log.say(Tone::warning, "{} has failed: {}", program, failure);
    for (const ProcessorInfo& card : untried) records.set_had_reboot(card, false);
}

void card_has_recovered(Context& context, const engine::DeviceStatus& card) {
    const Records records(context.settings);
    const bool has_had_reboot = records.has_had_reboot(card.info);
    for (const ProcessorInfo& subject : {card.info, unknown_cards()}) records.set_had_reboot(subject, false);
    if (has_had_reboot) context.log.say(Tone::plain, "{} has mined well since the reboot", card.label());
}

}  // namespace adit::miner
