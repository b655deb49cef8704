#include "cli/commands.hpp"
#include "core/memory.hpp"
#include "cpu/host.hpp"
#include "jsonl/verify_stream.hpp"

namespace adit::cli {
namespace {

/// Tells the log every few seconds how far the work has got. Any thread may call it.
class VerifyProgress {
public:
    explicit VerifyProgress(Log& log) : log_(log) {}

    void add(size_t shares) {
        const std::scoped_lock lock(mutex_);
        shares_ += shares;
        if (engine::now() < told_at_ + interval) return;
        told_at_ = engine::now();
        log_.say(Tone::plain, "So far {}", pace(shares_, "share"));
    }

    /// "1000 lines in 0.2 s, 5000 a second"
    std::string pace(u64 count, std::string_view noun) const {
        const double seconds = Seconds(engine::now() - start_).count();
        return fmt::format("{} in {:.1f} s, {:.0f} a second", counted(count, noun), seconds,
                           static_cast<double>(count) / seconds);
    }

private:
    static constexpr Seconds interval{3};

    Log& log_;
    const engine::Time start_ = engine::now();
    std::mutex mutex_;
    engine::Time told_at_ = start_;
    u64 shares_ = 0;
};

/// A dozen of today's epochs, where the machine can spare that.
u64 verify_cache_budget() {
    return std::min(1_GiB, os::available_memory() / 4);
}

void report_card(Log& log, const judge::CardHasher::Tally& tally) {
    if (tally.hashes == 0) return;
    log.say(Tone::plain, "The card hashed {} in {:.3f} s without set-up, {:.0f} a second",
            counted(tally.hashes, "share"), tally.time.count(), static_cast<double>(tally.hashes) / tally.time.count());
}

}  // namespace

int run_verify(const Settings& settings, Context& context) {
    Settings adapted = settings;
    if (!adapted.devices.names_a_backend() && adapted.devices.numbers.empty()) adapted.devices.cpu = true;
    const jsonl::UsualTerms usual{adapted.algorithm ? &fixed_algorithm(adapted) : nullptr, adapted.difficulty};
    jsonl::LineInput input(adapted.input_file.value_or("-"), context.stop);

    Context roomy{adapted, context.log, context.stop, CacheStore(verify_cache_budget(), CacheStore::within_budget)};
    std::vector<engine::Device> devices = miner::choose_devices(roomy, adapted);
    context.log.say(devices.size() > 1 ? Tone::plain : Tone::detail, "Verifying on {}",
                    miner::describe(devices.front()));
    std::optional<judge::CardHasher> card;
    if (devices.front().processor->info().backend != Backend::cpu)
        card.emplace(std::move(devices.front().processor), std::chrono::seconds(0));
    const u32 threads = adapted.cpu.threads.value_or(cpu::Host::detect().threads);
    VerifyProgress progress(context.log);
    const judge::Judge judge(roomy.verifier, card ? &*card : nullptr,
                             {.threads = threads,
                              .refuse_early_from_bytes = jsonl::costly_cache_bytes,
                              .on_hashed = [&](size_t shares) { progress.add(shares); }});
    judge::CacheBuilder ahead(roomy.caches);

    const jsonl::VerifyCounts counts =
        jsonl::verify_stream(input, judge, ahead, {usual, threads, card.has_value()}, print, context.stop);
    context.log.say(Tone::plain, "Verified {}: {} valid, {} invalid, {}", progress.pace(counts.lines(), "line"),
                    counts.valid, counts.invalid, counted(counts.errors, "error"));
    if (card) report_card(context.log, card->tally());
    return counts.valid == counts.lines() ? 0 : 1;
}

}  // namespace adit::cli
