#pragma once

#include "gpu/discovery.hpp"
#include "miner/settings.hpp"

namespace adit::miner {

/// One piece of hardware, with the back ends that reach it.
struct Card {
    std::optional<gpu::Adapter> cuda;
    std::optional<gpu::Adapter> opencl;

    const ProcessorInfo& info() const { return cuda ? cuda->info : opencl->info; }
    bool is_nvidia() const;
};

/// What the drivers offer. A card's number is its index, whichever back ends are asked for.
struct Catalogue {
    std::vector<Card> cards;  ///< GPUs in PCI order, then the other devices of OpenCL.
    std::string cuda_problem;
    std::string opencl_problem;
};

Catalogue make_catalogue(gpu::Discovery cuda, gpu::Discovery opencl);

struct ChosenCard {
    size_t number = 0;
    gpu::Adapter adapter;
    gpu::Options options;
};

struct Selection {
    std::vector<ChosenCard> cards;
    bool cpu = false;
    std::vector<std::string> notes;  ///< On what the user might not expect.
};

/// Throws InputError for a number that names no card, and Error if nothing that was asked for is there.
Selection select_devices(const Catalogue& catalogue, const Settings& settings);

}  // namespace adit::miner
