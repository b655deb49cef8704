#include "miner/context.hpp"

#include "core/text.hpp"

namespace adit::miner {

std::string describe(const engine::Device& device) {
    const ProcessorInfo& info = device.processor->info();
    const std::string label = engine::label_of(device.number, info);
    if (info.backend == Backend::cpu)
        return fmt::format("{}: {} ({})", label, info.name, counted(info.compute_units, "hardware thread"));
    if (info.is_missing)
        return fmt::format("{}: {} (missing{}{})", label, info.name, info.pci_address.empty() ? "" : ", ",
                           info.pci_address);
    return fmt::format("{}: {} ({}, {}, {}{}{})", label, info.name, name_of(info.backend),
                       counted(info.compute_units, "compute unit"), format_size(info.memory_bytes),
                       info.pci_address.empty() ? "" : ", ", info.pci_address);
}

std::string describe(const Work& work) {
    std::string text(work.algorithm->name);
    if (work.algorithm->facts().tables == Tables::by_epoch) text += ", " + work.table.label();
    if (work.height) text += fmt::format(", height {}", *work.height);
    return text;
}

std::string describe(const Job& job) {
    return fmt::format("Job {}: {}, difficulty {}", short_id(job.id), describe(job.work),
                       format_count(job.target.difficulty()));
}

}  // namespace adit::miner
