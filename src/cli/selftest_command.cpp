#include <functional>

#include "cli/commands.hpp"
#include "cli/device_check.hpp"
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

/// Runs `check` for each algorithm, prints a line for each, and gives the number that failed.
u64 check_each(const Settings& settings, const Context& context, std::string_view title,
               const std::function<void(const Algorithm&)>& check) {
    print(printable(title) + "\n");
    u64 failures = 0;
    for (const Algorithm* algorithm : algorithms_to_test(settings)) {
        throw_if_stopped(context.stop);
        const engine::Time start = engine::now();
        std::string verdict;
        try {
            check(*algorithm);
            verdict = fmt::format("ok ({:.2f} s)", (engine::now() - start).count());
        } catch (const Error& error) {
            verdict = "FAILED: " + printable(error.what(), 4000);
            ++failures;
        }
        print(fmt::format("  {:15}{}\n", algorithm->name, verdict));
    }
    return failures;
}

}  // namespace

int run_selftest(const Settings& settings, Context& context) {
    const std::vector<engine::Device> devices = miner::choose_devices(context, with_small_batches(settings));
    miner::DetailReporter reporter(context.log);
    u64 failures = check_each(settings, context, "Known answers on the CPU", [&](const Algorithm& algorithm) {
        const auto [attempt, known] = known_answer(algorithm);
        require_known(context.verifier.hash(attempt.work, attempt.nonce, context.stop), known);
    });
    for (const engine::Device& device : devices) {
        failures += check_each(settings, context, miner::describe(device), [&](const Algorithm& algorithm) {
            check_device(*device.processor, algorithm, context.verifier, reporter, context.stop);
            if (!settings.full_size) return;
            const auto [attempt, known] = known_answer(algorithm);
            SearcherSlot slot(*device.processor, Purpose::hash, reporter);
            require_known(slot.prepare(attempt.work, context.stop).hash({&attempt, 1}, context.stop).at(0), known);
        });
    }
    if (failures > 0) throw Error("{} failed", counted(failures, "check"));
    print("All checks passed.\n");
    return 0;
}

}  // namespace adit::cli
