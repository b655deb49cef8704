#include <functional>

#include "cli/commands.hpp"
#include "cli/device_check.hpp"
#include "cli/report.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "search/searcher_slot.hpp"

namespace adit::cli {
namespace {

std::vector<const Algorithm*> algorithms_to_test(const Settings& settings) {
    if (settings.algorithm) return settings.algorithm->candidates();
    std::vector<const Algorithm*> all;
    for (const Algorithm& algorithm : algorithms()) all.push_back(&algorithm);
    return all;
}

/// Tuning a card for each cut-down variant would take longer than the checks.
Settings with_small_batches(Settings settings) {
    const auto set_batch = [](gpu::Options& options, std::string_view hashes) {
        options.batch_hashes = parse_u64(hashes);
    };
    settings.gpu_rules.insert(settings.gpu_rules.begin(), miner::GpuRule{.set = set_batch, .values = {"64"}});
    return settings;
}

void require_known(const Digest& digest, const Digest& known) {
    if (digest != known) throw Error("the known answer is {}, not {}", to_hex(known.hash), to_hex(digest.hash));
}

/// Runs `check` for each algorithm, and tells how each went: on standard output, unless that is for a report.
Findings check_each(const Settings& settings, const Context& context, const std::string& title,
                    const std::function<void(const Algorithm&)>& check) {
    const auto tell = [&](const std::string& line) {
        settings.report ? context.log.say(Tone::plain, "{}", line) : print(printable(line, 4000) + "\n");
    };
    tell(title);
    Findings findings{.title = title};
    for (const Algorithm* algorithm : algorithms_to_test(settings)) {
        throw_if_stopped(context.stop);
        const engine::Time start = engine::now();
        try {
            check(*algorithm);
        } catch (const Error& error) {
            findings.failures.emplace(algorithm->name, error.what());
            tell(fmt::format("  {:15}FAILED: {}", algorithm->name, error.what()));
            continue;
        }
        ++findings.passed;
        tell(fmt::format("  {:15}ok ({:.2f} s)", algorithm->name, (engine::now() - start).count()));
    }
    return findings;
}

/// By device number.
std::map<size_t, Findings> check_devices(const std::vector<engine::Device>& devices, const Settings& settings,
                                         Context& context) {
    miner::DetailReporter reporter(context.log);
    std::map<size_t, Findings> all;
    for (const engine::Device& device : devices) {
        all[device.number] = check_each(settings, context, miner::describe(device), [&](const Algorithm& algorithm) {
            check_device(*device.processor, algorithm, context.verifier, reporter, context.stop);
            if (!settings.full_size) return;
            const auto [attempt, known] = known_answer(algorithm);
            SearcherSlot slot(*device.processor, Purpose::hash, reporter);
            require_known(slot.prepare(attempt.work, context.stop).hash({&attempt, 1}, context.stop).at(0), known);
        });
        all[device.number].driver = device.processor->info().driver;
    }
    return all;
}

}  // namespace

int run_selftest(const Settings& settings, Context& context) {
    std::vector<engine::Device> chosen = miner::choose_devices(context, with_small_batches(settings));
    const Findings verifier =
        check_each(settings, context, "Known answers on the CPU", [&](const Algorithm& algorithm) {
            const auto [attempt, known] = known_answer(algorithm);
            require_known(context.verifier.hash(attempt.work, attempt.nonce, context.stop), known);
        });
    std::map<size_t, Findings> devices = check_devices(chosen, settings, context);
    chosen.clear();  // The measurements open them again, with batches of the usual size.

    u64 failures = verifier.failures.size();
    for (const auto& [number, findings] : devices) failures += findings.failures.size();
    if (settings.report) {
        for (const Algorithm* algorithm : algorithms_to_test(settings))
            if (settings.algorithm || algorithm->is_widely_mined)
                failures += add_rates(devices, *algorithm, settings, context);
        context.log.drain();
        print(report_text(verifier, devices));
    }
    if (failures > 0) throw Error("{} failed", counted(failures, "check"));
    if (!settings.report) print("All checks passed.\n");
    return 0;
}

}  // namespace adit::cli
