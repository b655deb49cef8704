#include "miner/catalogue.hpp"

#include <algorithm>
#include <list>
#include <tuple>
#include <utility>

namespace adit::miner {
namespace {

/// Whether an OpenCL device is a card that is already listed. A driver that gives no address leaves only the name.
bool is_same_card(const Card& card, const ProcessorInfo& offered) {
    const ProcessorInfo& known = card.info;
    if (!known.pci_address.empty() && !offered.pci_address.empty()) return known.pci_address == offered.pci_address;
    return !card.opencl && known.name == offered.name;
}

bool is_known_as(const Card& card, const KnownCard& known) {
    return card.info.is_gpu && card.info.pci_address == known.pci_address &&
           (!known.pci_address.empty() || card.info.name == known.name);
}

Card missing_card(const KnownCard& known) {
    return {.info = {.name = known.name,
                     .backend = known.has_opencl && !known.has_cuda ? Backend::opencl : Backend::cuda,
                     .is_gpu = true,
                     .pci_address = known.pci_address,
                     .shares_host_memory = known.shares_host_memory,
                     .is_missing = true}};
}

bool comes_before(const Card& a, const Card& b) {
    const auto rank = [](const ProcessorInfo& info) {
        return std::tuple(!info.is_gpu, info.pci_address.empty(), info.pci_address);
    };
    return rank(a.info) < rank(b.info);
}

}  // namespace

bool Card::is_nvidia() const {
    // The names that older drivers give lack the maker's.
    constexpr std::array marks{"NVIDIA", "GeForce", "Quadro", "Tesla"};
    return has_had_cuda || !cuda_problem.empty() ||
           std::ranges::any_of(marks, [&](const char* mark) { return info.name.starts_with(mark); });
}

std::optional<size_t> Catalogue::number_of(const CardName& name) const {
    for (size_t number = 0; number < cards.size(); ++number)
        if (name == CardName(number) || name == CardName(cards[number].info.pci_address)) return number;
    return std::nullopt;
}

Roster Catalogue::roster() const {
    Roster roster;
    for (const Card& card : cards)
        if (const ProcessorInfo& info = card.info; info.is_gpu)
            roster.push_back(
                {info.pci_address, info.name, card.has_had_cuda, card.has_had_opencl, info.shares_host_memory});
    return roster;
}

bool Catalogue::has_newcomer(const Roster& known) const {
    Catalogue joined = *this;
    joined.follow(known);
    return joined.roster().size() > known.size();
}

void Catalogue::follow(const Roster& known) {
    std::vector<Card> others = std::exchange(cards, {});
    for (const KnownCard& entry : known) {
        const auto found = std::ranges::find_if(others, [&](const Card& card) { return is_known_as(card, entry); });
        Card& card = cards.emplace_back(found == others.end() ? missing_card(entry) : *found);
        if (found != others.end()) others.erase(found);
        // Another card may have been put into its slot.
        if (card.info.name != entry.name) continue;
        card.has_had_cuda |= entry.has_cuda;
        card.has_had_opencl |= entry.has_opencl;
    }
    cards.insert(cards.end(), others.begin(), others.end());
}

void Catalogue::expect(const std::string& pci_address) {
    if (number_of(pci_address)) return;
    const Card card = missing_card({.pci_address = pci_address, .name = "an unknown card"});
    cards.insert(std::ranges::find_if(cards, [&](const Card& other) { return comes_before(card, other); }), card);
}

Catalogue make_catalogue(gpu::Survey cuda, gpu::Survey opencl) {
    std::list<Card> cards;
    for (gpu::Adapter& adapter : cuda.adapters)
        cards.push_back({.info = adapter.info, .cuda = std::move(adapter), .has_had_cuda = true});
    for (const auto& [info, problem] : cuda.unusable) cards.push_back({.info = info, .cuda_problem = problem});
    for (gpu::Adapter& adapter : opencl.adapters) {
        auto card = std::ranges::find_if(cards, [&](const Card& one) { return is_same_card(one, adapter.info); });
        if (card == cards.end()) card = cards.insert(card, {.info = adapter.info});
        if (!card->opencl) card->opencl = std::move(adapter);
        card->has_had_opencl = true;
    }
    // The sort is stable, so devices without an address keep their driver's order.
    cards.sort(comes_before);
    cuda.notes.insert(cuda.notes.end(), opencl.notes.begin(), opencl.notes.end());
    return {.cards = {cards.begin(), cards.end()},
            .cuda_problem = std::move(cuda.problem),
            .opencl_problem = std::move(opencl.problem),
            .has_broken_driver = cuda.is_broken || opencl.is_broken,
            .notes = std::move(cuda.notes)};
}

}  // namespace adit::miner
