#pragma once

#include "core/error.hpp"
#include "miner/catalogue.hpp"
#include "miner/settings.hpp"

namespace adit::miner {

struct ChosenCard {
    size_t number = 0;
    gpu::Adapter adapter;
    CardOptions options;
    /// The back end in whose lists of values it has its place, even while it is missing or runs through the other.
    Backend usual_backend = Backend::cuda;
    std::string problem;  ///< If there is one, the adapter cannot be opened. Only mining chooses such a card.
};

struct Selection {
    std::vector<ChosenCard> cards;
    bool cpu = false;
    std::vector<std::string> notes;  ///< On what the user might not expect.
};

/// Stands for the cards of a driver that fails before it has ever listed them.
inline ProcessorInfo unknown_cards() {
    return {.name = "unknown cards"};
}

/// There is nothing to mine on because a driver is broken or cards are missing, which a reboot may cure.
class CardsLost : public Error {
public:
    CardsLost(std::string_view message, std::vector<ProcessorInfo> lost)
        : Error("{}", message), cards(std::move(lost)) {}

    std::vector<ProcessorInfo> cards;
};

/// Throws Error if nothing that was asked for is there. Mining goes on without a card that was named, and for other
/// uses that is an Error too, or an InputError if no such card is known.
Selection select_devices(const Catalogue& catalogue, const Settings& settings);

}  // namespace adit::miner
