#pragma once

#include "core/values.hpp"
#include "gpu/discovery.hpp"
#include "miner/roster.hpp"

namespace adit::miner {

/// One piece of hardware, with the back ends that reach it now. There may be none.
struct Card {
    ProcessorInfo info;
    std::optional<gpu::Adapter> cuda;
    std::optional<gpu::Adapter> opencl;
    std::string cuda_problem;   ///< Why CUDA, which lists it, cannot use it.
    bool has_had_cuda = false;  ///< Now or in an earlier run.
    bool has_had_opencl = false;

    bool is_nvidia() const;
};

/// The rig's hardware. A card's number is its index, whichever back ends are asked for and whichever cards are missing.
struct Catalogue {
    std::vector<Card> cards;  ///< GPUs in PCI order, then the other devices of OpenCL.
    std::string cuda_problem;
    std::string opencl_problem;
    bool has_broken_driver = false;
    std::vector<std::string> notes;

    std::optional<size_t> number_of(const CardName& name) const;
    Roster roster() const;

    /// Whether it has a GPU that `known` lacks.
    bool has_newcomer(const Roster& known) const;

    /// Gives the cards of `known` their numbers there, found or missing. Any others come after them.
    void follow(const Roster& known);

    /// Counts a card that has never been found as missing, in its place in PCI order.
    void expect(const std::string& pci_address);
};

/// What the drivers offer now.
Catalogue make_catalogue(gpu::Survey cuda, gpu::Survey opencl);

}  // namespace adit::miner
