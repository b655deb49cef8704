#include "config/settings.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace adit::config {
namespace {

/// Tries the rules on as many cards as they tell apart, so that a contradiction shows before any driver is opened.
void try_card_rules(Settings& settings) {
    size_t cards = 0;
    for (const GpuRule& rule : settings.gpu_rules) cards = std::max(cards, rule.values.size());
    for (size_t place = 0; place < cards; ++place) {
        miner::CardOptions card;
        for (const GpuRule& rule : settings.gpu_rules)
            if (const std::string& value = rule.values.at(std::min(place, rule.values.size() - 1)); !value.empty())
                rule.set(card, value);
        card.heat_limits();
        settings.sets_clocks |= !card.wishes.empty();
    }
}

miner::Use use_for(Command command) {
    if (command == Command::mine) return miner::Use::mining;
    return command == Command::demo ? miner::Use::demonstration : miner::Use::hashing;
}

}  // namespace

const Algorithm& fixed_algorithm(const Settings& settings) {
    if (settings.algorithm && settings.algorithm->fixed() != nullptr) return *settings.algorithm->fixed();
    return find_algorithm(settings.algorithm ? settings.algorithm->name() : "ethash");
}

void settle_miner(Settings& settings) {
    const bool is_bench = settings.command == Command::bench || settings.report;
    settings.use = is_bench ? miner::Use::benchmark : use_for(settings.command);
    try_card_rules(settings);
    settings.measures_ceiling = is_bench || settings.monitoring.http_port;
    settings.prepares_ahead = !is_bench || (settings.job_interval > Seconds(0) && settings.jobs_per_height > 0);
    if (settings.dry_run) settings.log_file.clear();
}

}  // namespace adit::config
