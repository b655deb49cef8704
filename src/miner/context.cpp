#include "miner/context.hpp"

#include "core/text.hpp"
#include "cpu/processor.hpp"
#include "os/process.hpp"
#include "sensors/card_sensor.hpp"

namespace adit::miner {

Catalogue discover_cards() {
    gpu::Discovery cuda = gpu::discover(Backend::cuda);
    return make_catalogue(std::move(cuda), gpu::discover(Backend::opencl));
}

std::vector<engine::Device> choose_devices(Context& context, const Settings& settings) {
    const DeviceChoice& choice = settings.devices;
    // A broken driver must not keep the CPU from working, so none is opened for it.
    const bool is_cpu_only = choice.cpu && !choice.cuda && !choice.opencl && choice.numbers.empty();
    const Catalogue catalogue = is_cpu_only ? Catalogue() : discover_cards();
    Selection selection = select_devices(catalogue, settings);
    for (const std::string& note : selection.notes) context.log.say(Tone::warning, "{}", note);

    std::vector<engine::Device> devices;
    for (ChosenCard& card : selection.cards) {
        card.options.cache_directory = settings.cache_directory.value_or(os::cache_directory());
        sensors::Sensor sensor = sensors::card_sensor(card.adapter.info.pci_address);
        devices.push_back({card.number, gpu::make_processor(std::move(card.adapter), card.options, context.caches),
                           std::move(sensor)});
    }
    const cpu::Options options{.threads = settings.cpu.threads, .memory_limit_bytes = settings.cpu.memory_limit_bytes};
    if (selection.cpu) devices.push_back({catalogue.cards.size(), cpu::make_processor(options, context.caches)});
    return devices;
}

std::string describe(const engine::Device& device) {
    const ProcessorInfo& info = device.processor->info();
    const std::string label = engine::label_of(device.number, info);
    if (info.backend == Backend::cpu)
        return fmt::format("{}: {} ({})", label, info.name, counted(info.compute_units, "hardware thread"));
    return fmt::format("{}: {} ({}, {}, {}{}{})", label, info.name, name_of(info.backend),
                       counted(info.compute_units, "compute unit"), format_size(info.memory_bytes),
                       info.pci_address.empty() ? "" : ", ", info.pci_address);
}

std::string describe(const Work& work) {
    std::string text(work.algorithm->name);
    if (work.algorithm->has_table()) text += fmt::format(", epoch {}", work.table.number);
    if (work.height) text += fmt::format(", height {}", *work.height);
    return text;
}

std::string describe(const Job& job) {
    return fmt::format("Job {}: {}, difficulty {}", short_id(job.id), describe(job.work),
                       format_count(job.target.difficulty()));
}

}  // namespace adit::miner
