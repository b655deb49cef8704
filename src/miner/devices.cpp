#include <algorithm>
#include <future>

#include "cpu/processor.hpp"
#include "miner/context.hpp"
#include "os/memory.hpp"
#include "os/process.hpp"
#include "os/system_files.hpp"
#include "sensors/card_sensor.hpp"

namespace adit::miner {
namespace {

/// What a GPU leaves of the host's memory, for light caches, compilers and the system.
constexpr u64 host_spare_bytes = 1_GiB;

/// Holds a card's place in the rig, and fails when it is to mine.
class AbsentProcessor final : public Processor {
public:
    explicit AbsentProcessor(const ChosenCard& card) : info_(card.adapter.info), problem_(card.problem) {}

    const ProcessorInfo& info() const override { return info_; }

    /// The engine tries again after any other kind of error.
    std::unique_ptr<Searcher> make_searcher(const Algorithm&, Purpose, Reporter&) override {
        throw InputError("{}", problem_);
    }

private:
    ProcessorInfo info_;
    std::string problem_;
};

/// Such a GPU's driver offers memory that the host may be using, or that the firmware has set aside for it.
u64 room_for_shared_gpu(const ProcessorInfo& info) {
    const u64 available = os::available_memory();
    const std::filesystem::path folder = std::filesystem::path(os::pci_devices_folder) / info.pci_address;
    return std::max(available - std::min(available, host_spare_bytes),
                    os::number_in(folder / "mem_info_vram_total").value_or(0));
}

std::shared_ptr<sensors::CardControl> control_of(const ChosenCard& card) try {
    if (card.options.wishes.empty()) return nullptr;
    return std::make_shared<sensors::CardControl>(card.adapter.info.pci_address, card.options.wishes);
} catch (const InputError& error) {
    throw InputError("{} ({}): {}. In a list with a value for each card, auto leaves one alone",
                     engine::label_of(card.number, card.adapter.info), card.adapter.info.name, error.what());
}

engine::Device make_device(ChosenCard card, Context& context, const Settings& settings) {
    if (!card.problem.empty()) return {card.number, std::make_unique<AbsentProcessor>(card)};
    card.options.cache_directory = settings.cache_directory.value_or(os::cache_directory());
    if (card.adapter.info.shares_host_memory && !card.options.memory_limit_bytes)
        card.options.memory_limit_bytes = room_for_shared_gpu(card.adapter.info);
    sensors::Sensor sensor = sensors::card_sensor(card.adapter.info.pci_address);
    auto control = control_of(card);
    return {card.number, gpu::make_processor(std::move(card.adapter), card.options, context.caches), std::move(sensor),
            card.options.heat_limits(), std::move(control)};
}

/// Both back ends are asked at once, so that neither waits for the other.
Catalogue ask_drivers(Context& context) {
    const Seconds timeout = context.settings.driver_timeout;
    auto cuda = std::async(std::launch::async, gpu::survey, Backend::cuda, timeout);
    auto opencl = std::async(std::launch::async, gpu::survey, Backend::opencl, timeout);
    const auto impatience = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    for (const auto& [call, name] : {std::pair(&cuda, "CUDA"), std::pair(&opencl, "OpenCL")})
        if (call->wait_until(impatience) != std::future_status::ready)
            context.log.say(Tone::plain, "Waiting up to {:g} s for {} to list its cards", timeout.count(), name);
    return make_catalogue(cuda.get(), opencl.get());
}

}  // namespace

Catalogue discover_cards(Context& context) {
    Catalogue catalogue = ask_drivers(context);
    throw_if_stopped(context.stop);
    context.has_thread_left_behind |= catalogue.has_broken_driver;
    for (const std::string& note : catalogue.notes) context.log.say(Tone::warning, "{}", note);
    if (const std::optional<Handover> handover = Handover::received()) {
        catalogue.follow(handover->roster);
        return catalogue;
    }
    // A card that has never been seen means that somebody has rebuilt the rig.
    const Records records(context.settings);
    const Roster known = records.roster();
    const bool has_newcomer = catalogue.has_newcomer(known);
    // While a driver is broken, its cards may still be there.
    const bool is_in_doubt = catalogue.has_broken_driver && !known.empty() && !context.settings.forgets_missing_cards;
    if (is_in_doubt || (!has_newcomer && !context.settings.forgets_missing_cards)) catalogue.follow(known);
    if (!is_in_doubt) records.keep(catalogue.roster());
    return catalogue;
}

std::vector<engine::Device> choose_devices(Context& context, const Settings& settings) {
    const DeviceChoice& choice = settings.devices;
    // A broken driver must not keep the CPU from working, so none is opened for it.
    const bool is_cpu_only = choice.cpu && !choice.cuda && !choice.opencl && choice.numbers.empty();
    Catalogue catalogue = is_cpu_only ? Catalogue() : discover_cards(context);
    for (const CardName& name : choice.named_cards())
        if (const auto* address = std::get_if<std::string>(&name); address && settings.use == Use::mining)
            catalogue.expect(*address);
    context.roster = catalogue.roster();
    Selection selection = select_devices(catalogue, settings);
    for (const std::string& note : selection.notes) context.log.say(Tone::warning, "{}", note);
    if (settings.sets_clocks && selection.cards.empty())
        throw InputError("a power limit, clock or fan speed is asked for, but no card is in use");

    std::vector<engine::Device> devices;
    devices.reserve(selection.cards.size() + 1);
    for (ChosenCard& card : selection.cards) devices.push_back(make_device(std::move(card), context, settings));
    const cpu::Options options{.threads = settings.cpu.threads, .memory_limit_bytes = settings.cpu.memory_limit_bytes};
    if (selection.cpu) devices.push_back({catalogue.cards.size(), cpu::make_processor(options, context.caches)});
    return devices;
}

}  // namespace adit::miner
