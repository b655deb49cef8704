#include "cli/command_line.hpp"
#include "cli/context.hpp"
#include "cli/help.hpp"
#include "cli/process.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::cli {
namespace {

constexpr int status_failed = 1;
constexpr int status_bad_input = 2;

/// In the order of Command.
constexpr std::array command_functions{run_mine,   run_demo,    run_pool,       run_bench,   run_hash,
                                       run_verify, run_devices, run_algorithms, run_selftest};

int run_command(const Settings& settings) {
    // Ctrl-C is how these two are meant to end. Any other command has not finished its job.
    const bool runs_until_stopped = settings.command == Command::mine || settings.command == Command::pool;
    const bool log_is_result = !settings.dry_run && (runs_until_stopped || settings.command == Command::demo);
    Log log(log_is_result ? stdout : stderr, settings);
    for (const std::string& note : settings.notes) log.say(Tone::warning, "{}", note);
    Context context{settings, log, watch_for_interruption(runs_until_stopped ? 0 : status_failed)};
    try {
        return command_functions.at(static_cast<size_t>(settings.command))(context);
    } catch (const Cancelled&) {
        if (runs_until_stopped) return 0;
        throw Error("interrupted");
    } catch (const std::exception& error) {
        log.record_in_file(error.what());
        throw;
    }
}

int run(std::span<const std::string_view> words) {
    const Settings settings = parse_command_line(words, program_directory() / "config.json");
    if (settings.wants_version)
        print("adit " ADIT_VERSION "\n");
    else if (settings.wants_help)
        print(settings.names_command ? help_for(settings.command) : general_help());
    else
        return run_command(settings);
    return 0;
}

int fail(std::string_view cause, int status) {
    std::fputs(fmt::format("adit: {}\n", printable(cause, 4000)).c_str(), stderr);
    return status;
}

}  // namespace
}  // namespace adit::cli

int main(int argc, char** argv) {
    using namespace adit::cli;
    try {
        return run(std::vector<std::string_view>(argv + 1, argv + argc));
    } catch (const adit::InputError& error) {
        return fail(error.what(), status_bad_input);
    } catch (const std::bad_alloc&) {
        return fail("out of memory", status_failed);
    } catch (const std::exception& error) {
        return fail(error.what(), status_failed);
    }
}
