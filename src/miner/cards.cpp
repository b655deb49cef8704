#include "miner/cards.hpp"

#include <algorithm>
#include <list>
#include <tuple>

#include "core/error.hpp"

namespace adit::miner {
namespace {

/// Whether an OpenCL device is a card that is already listed. A driver that gives no address leaves only the name.
bool is_same_card(const Card& card, const ProcessorInfo& offered) {
    const ProcessorInfo& known = card.info();
    if (!known.pci_address.empty() && !offered.pci_address.empty()) return known.pci_address == offered.pci_address;
    return !card.opencl && known.name == offered.name;
}

bool admits(const std::vector<size_t>& numbers, size_t number) {
    return numbers.empty() || std::ranges::count(numbers, number) > 0;
}

class Selector {
public:
    Selector(const Catalogue& catalogue, const Settings& settings)
        : catalogue_(catalogue), settings_(settings), choice_(settings.devices) {}

    Selection select() && {
        for (const auto* numbers : {&choice_.numbers, &choice_.cuda_numbers, &choice_.opencl_numbers})
            for (const size_t number : *numbers) require_card(number);
        for (size_t number = 0; number < catalogue_.cards.size(); ++number) consider(number);
        for (const GpuRule& rule : settings_.gpu_rules) apply_rule(rule);
        settle_cpu();
        return std::move(selection_);
    }

private:
    void require_card(size_t number) const {
        if (number >= catalogue_.cards.size())
            throw InputError("there is no device {}; `adit devices` lists the numbers", number);
    }

    bool is_named(size_t number) const {
        return std::ranges::count(choice_.numbers, number) + std::ranges::count(choice_.cuda_numbers, number) +
                   std::ranges::count(choice_.opencl_numbers, number) >
               0;
    }

    /// With no back end named, or only the CPU beside numbers of cards, each card takes its best.
    bool wants_any_backend() const {
        return !choice_.cuda && !choice_.opencl && (!choice_.cpu || !choice_.numbers.empty());
    }

    bool wants_cuda(size_t number) const {
        return wants_any_backend() || (choice_.cuda && admits(choice_.cuda_numbers, number));
    }

    bool wants_opencl(size_t number) const {
        if (catalogue_.cards[number].info().is_gpu || is_named(number))
            return wants_any_backend() || (choice_.opencl && admits(choice_.opencl_numbers, number));
        const auto is_opencl_gpu = [](const Card& card) { return card.opencl && card.info().is_gpu; };
        return choice_.opencl && choice_.opencl_numbers.empty() &&
               std::ranges::none_of(catalogue_.cards, is_opencl_gpu);
    }

    void consider(size_t number) {
        const Card& card = catalogue_.cards[number];
        if (!admits(choice_.numbers, number) || (card.is_nvidia() ? choice_.no_nvidia : choice_.only_nvidia)) return;
        // A rig's script that asks for CUDA should mine on, but a benchmark or a test of CUDA must not use OpenCL.
        const bool falls_back = !card.cuda && card.is_nvidia() && wants_cuda(number) &&
                                (wants_any_backend() || settings_.use == Use::mining);
        const bool is_listed_for_opencl = !choice_.opencl_numbers.empty() && wants_opencl(number) && card.opencl;
        if (card.cuda && wants_cuda(number) && !(is_listed_for_opencl && choice_.cuda_numbers.empty()))
            add(number, *card.cuda);
        else if (card.opencl && (wants_opencl(number) || falls_back))
            add(number, *card.opencl);
        else if (is_named(number))
            throw Error("device {} ({}) has no {} back end{}", number, card.info().name, card.cuda ? "OpenCL" : "CUDA",
                        reason(card.cuda ? catalogue_.opencl_problem : catalogue_.cuda_problem));
        if (falls_back)
            selection_.notes.push_back(fmt::format("GPU {} runs through OpenCL, since CUDA is not available{}", number,
                                                   reason(catalogue_.cuda_problem)));
    }

    static std::string reason(const std::string& problem) { return problem.empty() ? "" : ": " + problem; }

    void add(size_t number, const gpu::Adapter& adapter) {
        selection_.cards.push_back({number, adapter, {.portable_kernels = settings_.portable_kernels}});
    }

    void apply_rule(const GpuRule& rule) {
        size_t position = 0;
        for (ChosenCard& card : selection_.cards) {
            const Backend backend = card.adapter.info.backend;
            if (rule.scope.backend.value_or(backend) != backend ||
                rule.scope.number.value_or(card.number) != card.number)
                continue;
            const std::string& value = rule.values.at(std::min(position++, rule.values.size() - 1));
            if (!value.empty()) rule.set(card.options, value);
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
        const bool has_cards = !selection_.cards.empty();
        selection_.cpu = choice_.cpu || (!has_cards && !choice_.names_a_backend() && !choice_.no_cpu);
        if (!has_cards && !selection_.cpu) throw Error("no card to use was found{}", shortfall());
        if (!has_cards && (choice_.cuda || choice_.opencl || !choice_.cpu))
            selection_.notes.push_back(fmt::format("Only the CPU is used: no GPU was found{}", shortfall()));
        if (!selection_.cpu && settings_.cpu.threads) selection_.notes.emplace_back("The CPU is idle: -t needs --cpu");
    }

    const Catalogue& catalogue_;
    const Settings& settings_;
    const DeviceChoice& choice_;
    Selection selection_;
};

}  // namespace

bool Card::is_nvidia() const {
    // The names that older drivers give lack the maker's.
    constexpr std::array marks{"NVIDIA", "GeForce", "Quadro", "Tesla"};
    return cuda || std::ranges::any_of(marks, [&](const char* mark) { return info().name.starts_with(mark); });
}

Catalogue make_catalogue(gpu::Discovery cuda, gpu::Discovery opencl) {
    std::list<Card> cards;
    for (gpu::Adapter& adapter : cuda.adapters) cards.push_back({.cuda = std::move(adapter)});
    for (gpu::Adapter& adapter : opencl.adapters) {
        const auto known =
            std::ranges::find_if(cards, [&](const Card& card) { return is_same_card(card, adapter.info); });
        if (known == cards.end())
            cards.push_back({.opencl = std::move(adapter)});
        else if (!known->opencl)
            known->opencl = std::move(adapter);
    }
    const auto rank = [](const Card& card) {
        return std::tuple(!card.info().is_gpu, card.info().pci_address.empty(), card.info().pci_address);
    };
    // The sort is stable, so devices without an address keep their driver's order.
    cards.sort([&](const Card& a, const Card& b) { return rank(a) < rank(b); });
    return {.cards = {cards.begin(), cards.end()},
            .cuda_problem = std::move(cuda.problem),
            .opencl_problem = std::move(opencl.problem)};
}

Selection select_devices(const Catalogue& catalogue, const Settings& settings) {
    return Selector(catalogue, settings).select();
}

}  // namespace adit::miner
