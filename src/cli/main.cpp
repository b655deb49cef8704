#include "cli/commands.hpp"
#include "cli/commit.hpp"
#include "config/command_line.hpp"
#include "config/help.hpp"
#include "core/error.hpp"
#include "miner/recovery.hpp"
#include "os/process.hpp"
#include "os/program.hpp"
#include "os/signals.hpp"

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

int after_showing_error(int status) {
    if (status != 0) os::keep_window_open();
    return status;
}

int run_or_restart(const Settings& settings, Context& context, const os::Arguments& arguments) {
    try {
        return command_functions.at(static_cast<size_t>(settings.command))(settings, context);
    } catch (const miner::DriverLost& reason) {
        throw_if_stopped(context.stop);
        miner::restart_process(reason, context, arguments);
    }
}

int run_command(const Settings& settings, const os::Arguments& arguments) {
    const bool log_is_result = !settings.dry_run && (runs_until_stopped(settings) || settings.command == Command::demo);
    const bool is_long = log_is_result || settings.command == Command::bench;
    auto awake = is_long ? os::stay_awake("adit is mining") : nullptr;
    if (settings.command == Command::mine && !settings.dry_run)
        if (const std::optional<int> status = os::allow_restarts()) return *status;
    Log log(log_is_result ? os::File::standard_output() : os::File::standard_error(), settings);
    for (const std::string& note : settings.notes) log.say(Tone::warning, "{}", note);
    os::Interruption interruption(runs_until_stopped(settings) ? 0 : status_failed,
                                  log_is_result || !settings.log_file.empty() || settings.sets_clocks);
    Context context{settings, log, interruption.token()};
    interruption.on_hangup([&] {
        log.reopen_file();
        context.hangup.fire();
    });
    const auto task = [&] {
        try {
            return run_or_restart(settings, context, arguments);
        } catch (const Cancelled&) {
            if (runs_until_stopped(settings)) return 0;
            throw Error("interrupted");
        }
    };
    const int status = status_of(task, [&](std::string_view error) { log.end_with(error); });
    interruption.on_hangup(nullptr);
    awake.reset();
    log.drain();
    if (context.has_thread_left_behind) os::end_at_once(after_showing_error(status));
    return status;
}

int run(const os::Arguments& arguments) {
    const std::vector<std::string_view> words(arguments.begin() + 1, arguments.end());
    const Settings settings = config::parse_command_line(words, os::program_directory() / "config.json");
    if (settings.wants_version)
        print(version_text() + "\n");
    else if (settings.wants_help)
        print(settings.names_command ? config::help_for(settings.command) : config::general_help());
    else
        return run_command(settings, arguments);
    return 0;
}

}  // namespace
}  // namespace adit::cli

int main(int argc, char** argv) {
    using namespace adit;
    const auto complain = [](std::string_view error) { os::File::standard_error().write(miner::error_line(error)); };
    return cli::after_showing_error(cli::status_of([&] { return cli::run(os::begin_program(argc, argv)); }, complain));
}
