#include "cli/command_line.hpp"
#include "cli/commit.hpp"
#include "cli/context.hpp"
#include "cli/help.hpp"
#include "cli/process.hpp"
#include "cli/upkeep.hpp"
#include "core/error.hpp"

namespace adit::cli {
namespace {

constexpr int status_failed = 1;
constexpr int status_bad_input = 2;

/// In the order of Command.
constexpr std::array command_functions{run_mine,   run_demo,    run_pool,       run_bench,   run_hash,
                                       run_verify, run_devices, run_algorithms, run_selftest};

/// Ctrl-C is how these two are meant to end. Any other command has not finished its job.
bool runs_until_stopped(const Settings& settings) {
    return settings.command == Command::mine || settings.command == Command::pool;
}

/// Turns what `task` throws into a message for `complain` and a status.
int status_of(const std::function<int()>& task, const std::function<void(std::string_view)>& complain) {
    try {
        return task();
    } catch (const InputError& error) {
        complain(error.what());
        return status_bad_input;
    } catch (const std::bad_alloc&) {
        complain("out of memory");
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return status_failed;
}

int run_or_restart(Context& context, char** arguments) {
    const engine::Time start = engine::now();
    try {
        return command_functions.at(static_cast<size_t>(context.settings.command))(context);
    } catch (const DriverLost& reason) {
        throw_if_stopped(context.stop);
        restart_process(reason, arguments, engine::now() - start, context.log);
    }
}

int run_command(const Settings& settings, char** arguments) {
    const bool log_is_result = !settings.dry_run && (runs_until_stopped(settings) || settings.command == Command::demo);
    Log log(log_is_result ? stdout : stderr, settings);
    for (const std::string& note : settings.notes) log.say(Tone::warning, "{}", note);
    Interruption interruption(runs_until_stopped(settings) ? 0 : status_failed,
                              log_is_result || !settings.log_file.empty());
    interruption.on_hangup([&] { log.reopen_file(); });
    Context context{settings, log, interruption.token()};
    const auto task = [&] {
        try {
            return run_or_restart(context, arguments);
        } catch (const Cancelled&) {
            if (runs_until_stopped(settings)) return 0;
            throw Error("interrupted");
        }
    };
    const int status = status_of(task, [&](std::string_view error) { log.end_with(error); });
    log.drain();
    if (context.has_thread_left_behind) std::_Exit(status);
    return status;
}

int run(int count, char** arguments) {
    fill_standard_streams();
    const std::vector<std::string_view> words(arguments + 1, arguments + count);
    const Settings settings = parse_command_line(words, program_directory() / "config.json");
    if (settings.wants_version)
        print(built_commit().empty() ? "adit " ADIT_VERSION "\n"
                                     : fmt::format("adit {} (commit {})\n", ADIT_VERSION, built_commit()));
    else if (settings.wants_help)
        print(settings.names_command ? help_for(settings.command) : general_help());
    else
        return run_command(settings, arguments);
    return 0;
}

}  // namespace
}  // namespace adit::cli

int main(int argc, char** argv) {
    using namespace adit::cli;
    return status_of([&] { return run(argc, argv); },
                     [](std::string_view error) { std::fputs(error_line(error).c_str(), stderr); });
}
