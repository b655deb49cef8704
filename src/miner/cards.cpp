#include "miner/cards.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace adit::miner {
namespace {

/// "first: second", or the first alone.
std::string with_cause(std::string_view what, const std::string& cause) {
    return fmt::format("{}{}{}", what, cause.empty() ? "" : ": ", cause);
}

class Selector {
public:
    Selector(const Catalogue& catalogue, const Settings& settings)
        : catalogue_(catalogue), settings_(settings), choice_(settings.devices) {}

    Selection select() && {
        for (const CardName& name : choice_.named_cards()) require_card(name);
        // Cards with memory of their own come first, since the others are used unasked only if there is none.
        for (size_t number = 0; number < catalogue_.cards.size(); ++number)
            if (!is_second_best(number)) consider(number);
        const bool has_better = !selection_.cards.empty() || (is_mining() && catalogue_.has_broken_driver);
        for (size_t number = 0; number < catalogue_.cards.size(); ++number)
            if (is_second_best(number) && !has_better) consider(number);
        for (const GpuRule& rule : settings_.gpu_rules) apply_rule(rule);
        settle_cpu();
        return std::move(selection_);
    }

private:
    bool is_mining() const { return settings_.use == Use::mining; }

    /// A miner cannot tell a slip from a card that was lost before adit ever saw it, and must not stop for that.
    void require_card(const CardName& name) {
        if (catalogue_.number_of(name)) return;
        unknown_ = fmt::format("there is no device {}; `adit devices` lists them", spelling_of(name));
        if (!is_mining()) throw InputError("{}", unknown_);
        selection_.notes.push_back("A card is left out: " + unknown_);
    }

    bool lists(const std::vector<CardName>& names, size_t number) const {
        return std::ranges::any_of(names, [&](const CardName& name) { return catalogue_.number_of(name) == number; });
    }

    bool admits(const std::vector<CardName>& names, size_t number) const {
        return names.empty() || lists(names, number);
    }

    bool is_named(size_t number) const { return lists(choice_.named_cards(), number); }

    bool is_second_best(size_t number) const {
        return catalogue_.cards[number].info.shares_host_memory && !is_named(number);
    }

    /// With no back end named, or only the CPU beside numbers of cards, each card takes its best.
    bool wants_any_backend() const {
        return !choice_.cuda && !choice_.opencl && (!choice_.cpu || !choice_.numbers.empty());
    }

    bool wants_opencl(size_t number) const {
        if (catalogue_.cards[number].info.is_gpu || is_named(number))
            return wants_any_backend() || (choice_.opencl && admits(choice_.opencl_numbers, number));
        const auto counts = [&](const Card& card) {
            return card.info.is_gpu && (card.opencl || (is_mining() && card.has_had_opencl));
        };
        const bool may_have_lost_gpus = is_mining() && !catalogue_.opencl_problem.empty();
        return choice_.opencl && choice_.opencl_numbers.empty() && std::ranges::none_of(catalogue_.cards, counts) &&
               !may_have_lost_gpus;
    }

    bool wants_cuda(size_t number) const {
        const bool is_listed_for_opencl = lists(choice_.opencl_numbers, number) && choice_.cuda_numbers.empty() &&
                                          catalogue_.cards[number].has_had_opencl;
        return wants_any_backend() || (choice_.cuda && admits(choice_.cuda_numbers, number) && !is_listed_for_opencl);
    }

    bool is_of_unwanted_maker(const Card& card) const {
        if (card.is_nvidia()) return choice_.no_nvidia;
        const std::string& name = card.info.name;
        return choice_.only_nvidia || (choice_.no_intel && mentions(name, {"intel"})) ||
               (choice_.no_amd && card.info.is_gpu && !mentions(name, {"intel"}));
    }

    void consider(size_t number) {
        const Card& card = catalogue_.cards[number];
        if (!admits(choice_.numbers, number) || lists(choice_.excluded, number) || is_of_unwanted_maker(card)) return;
        const bool is_for_cuda = card.is_nvidia() && wants_cuda(number);
        // A rig's script that asks for CUDA should mine on, but a benchmark or a test of CUDA must not use OpenCL.
        const bool falls_back = is_for_cuda && (wants_any_backend() || is_mining());
        if (card.cuda && is_for_cuda) {
            add(number, *card.cuda, Backend::cuda);
        } else if (card.opencl && (wants_opencl(number) || falls_back)) {
            add(number, *card.opencl, is_for_cuda && card.has_had_cuda ? Backend::cuda : Backend::opencl);
            if (falls_back)
                selection_.notes.push_back(
                    with_cause(fmt::format("GPU {} runs through OpenCL, since CUDA is not available", number),
                               problem_of(card, Backend::cuda)));
        } else if (is_for_cuda) {
            do_without(number, Backend::cuda);
        } else if (is_named(number) || (card.has_had_opencl && wants_opencl(number))) {
            // Of a card that has never been found, only the user can know the back end.
            const bool is_for_opencl = wants_opencl(number) && (card.has_had_opencl || !wants_cuda(number));
            do_without(number, is_for_opencl ? Backend::opencl : Backend::cuda);
        }
    }

    const std::string& problem_of(const Card& card, Backend backend) const {
        if (backend == Backend::opencl) return catalogue_.opencl_problem;
        return card.cuda_problem.empty() ? catalogue_.cuda_problem : card.cuda_problem;
    }

    void add(size_t number, const gpu::Adapter& adapter, Backend usual_backend) {
        selection_.cards.push_back(
            {number, adapter, {{.portable_kernels = settings_.portable_kernels}}, usual_backend});
    }

    /// For a card that is wanted on a back end that does not reach it.
    void do_without(size_t number, Backend backend) {
        const Card& card = catalogue_.cards[number];
        const bool is_cuda = backend == Backend::cuda;
        ProcessorInfo info = card.info;
        info.backend = backend;
        info.is_missing |= is_cuda ? card.has_had_cuda && card.cuda_problem.empty() : card.has_had_opencl;
        const std::string problem =
            with_cause(info.is_missing ? "is missing" : fmt::format("has no {} back end", is_cuda ? "CUDA" : "OpenCL"),
                       problem_of(card, backend));
        if (is_mining()) {
            add(number, {.info = info}, backend);
            selection_.cards.back().problem = "it " + problem;
        } else if (is_named(number)) {
            throw Error("device {} ({}) {}", number, info.name, problem);
        } else {
            selection_.notes.push_back(fmt::format("GPU {} ({}) {}", number, info.name, problem));
        }
    }

    void apply_rule(const GpuRule& rule) {
        size_t position = 0;
        for (ChosenCard& card : selection_.cards) {
            if (rule.scope.card && catalogue_.number_of(*rule.scope.card) != card.number) continue;
            const auto is_for = [&](Backend backend) { return rule.scope.backend.value_or(backend) == backend; };
            const bool has_place = is_for(card.usual_backend);
            const std::string& value = rule.values.at(std::min(position, rule.values.size() - 1));
            if (has_place) ++position;
            if (is_for(card.adapter.info.backend) && (has_place || rule.values.size() == 1) && !value.empty())
                rule.set(card.options, value);
        }
    }

    /// What the drivers that were asked for said, in brackets.
    std::string shortfall() const {
        std::string causes;
        if (choice_.cuda || !choice_.opencl) causes = catalogue_.cuda_problem;
        if ((choice_.opencl || !choice_.cuda) && !catalogue_.opencl_problem.empty())
            causes += (causes.empty() ? "" : "; ") + catalogue_.opencl_problem;
        return causes.empty() ? "" : fmt::format(" ({})", causes);
    }

    void settle_cpu() {
        const bool has_cards = std::ranges::any_of(selection_.cards, &std::string::empty, &ChosenCard::problem);
        // A rig whose cards are out of order would earn nothing on its CPU, and look as if it were mining.
        const bool is_rig = is_mining() && (!selection_.cards.empty() || catalogue_.has_broken_driver);
        selection_.cpu = choice_.cpu || (!has_cards && !is_rig && choice_.numbers.empty() &&
                                         !choice_.names_a_backend() && !choice_.no_cpu);
        if (!has_cards && !selection_.cpu) refuse();
        if (!has_cards && (choice_.cuda || choice_.opencl || !choice_.cpu))
            selection_.notes.push_back(fmt::format("Only the CPU is used: no GPU was found{}", shortfall()));
        if (has_cards && catalogue_.has_broken_driver)
            selection_.notes.push_back("A driver is out of order" + shortfall());
        if (!selection_.cpu && settings_.cpu.threads) selection_.notes.emplace_back("The CPU is idle: -t needs --cpu");
    }

    [[noreturn]] void refuse() const {
        std::string message = with_cause("no card to use was found" + shortfall(), unknown_);
        if (!selection_.cards.empty()) {
            const ChosenCard& card = selection_.cards.front();
            message =
                fmt::format("no card can mine. GPU {} ({}): {}", card.number, card.adapter.info.name, card.problem);
        }
        std::vector<ProcessorInfo> lost;
        for (const ChosenCard& card : selection_.cards)
            if (card.adapter.info.is_missing) lost.push_back(card.adapter.info);
        if (!lost.empty()) message += ". If cards were taken out for good, run `adit devices --forget-missing`";
        if (lost.empty() && is_mining() && catalogue_.has_broken_driver) lost.push_back(unknown_cards());
        if (lost.empty()) throw Error("{}", message);
        throw CardsLost(message, std::move(lost));
    }

    const Catalogue& catalogue_;
    const Settings& settings_;
    const DeviceChoice& choice_;
    Selection selection_;
    std::string unknown_;  ///< Why the last name that is no card's is wrong.
};

}  // namespace

Selection select_devices(const Catalogue& catalogue, const Settings& settings) {
    return Selector(catalogue, settings).select();
}

}  // namespace adit::miner
