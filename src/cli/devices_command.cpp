#include <boost/json/value.hpp>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "cpu/processor.hpp"
#include "miner/readings.hpp"
#include "net/json_writer.hpp"

namespace adit::cli {
namespace {

struct DeviceRow {
    std::optional<size_t> number;  ///< The CPU has none.
    ProcessorInfo info;
    std::vector<std::string_view> backends;
    std::optional<Backend> chosen;  ///< What mining with the same options would use.
    sensors::Reading reading;
};

std::vector<DeviceRow> device_rows(const Settings& settings, Context& context, const miner::Catalogue& catalogue) {
    std::vector<DeviceRow> rows;
    for (const miner::Card& card : catalogue.cards) {
        DeviceRow& row = rows.emplace_back(DeviceRow{.number = rows.size(), .info = card.info});
        if (card.cuda) row.backends.push_back(name_of(Backend::cuda));
        if (card.opencl) row.backends.push_back(name_of(Backend::opencl));
    }
    std::vector<std::string> addresses(rows.size());
    for (size_t i = 0; i < rows.size(); ++i) addresses[i] = rows[i].info.pci_address;
    for (size_t i = 0; const sensors::Reading& reading : miner::read_sensors(addresses)) rows[i++].reading = reading;
    rows.push_back({.info = cpu::make_processor({}, context.caches)->info(), .backends = {name_of(Backend::cpu)}});
    try {
        miner::Settings mining = settings;
        mining.use = miner::Use::mining;
        const miner::Selection selection = miner::select_devices(catalogue, mining);
        for (const miner::ChosenCard& card : selection.cards)
            if (card.problem.empty()) rows[card.number].chosen = card.adapter.info.backend;
        if (selection.cpu) rows.back().chosen = Backend::cpu;
    } catch (const Error& error) {
        // The list is what the user needs to mend the options.
        context.log.say(Tone::warning, "With these options nothing would mine: {}", error.what());
    }
    return rows;
}

std::string devices_json(std::span<const DeviceRow> rows) {
    boost::json::array devices;
    for (const DeviceRow& row : rows) {
        boost::json::object device{{"number", nullptr},
                                   {"name", row.info.name},
                                   {"is_gpu", row.info.is_gpu},
                                   {"is_missing", row.info.is_missing},
                                   {"shares_host_memory", row.info.shares_host_memory},
                                   {"backends", boost::json::array(row.backends.begin(), row.backends.end())},
                                   {"backend", nullptr},
                                   {"pci_address", row.info.pci_address},
                                   {"driver", row.info.driver},
                                   {"memory_bytes", row.info.memory_bytes},
                                   {"compute_units", row.info.compute_units}};
        if (row.number) device["number"] = *row.number;
        if (row.chosen) device["backend"] = name_of(*row.chosen);
        if (row.reading.temperature_celsius) device["temperature_celsius"] = *row.reading.temperature_celsius;
        if (row.reading.memory_celsius) device["memory_celsius"] = *row.reading.memory_celsius;
        if (row.reading.hot_spot_celsius) device["hot_spot_celsius"] = *row.reading.hot_spot_celsius;
        if (row.reading.fan_percent) device["fan_percent"] = *row.reading.fan_percent;
        if (row.reading.watts) device["watts"] = *row.reading.watts;
        devices.push_back(std::move(device));
    }
    return net::write_json(boost::json::object{{"devices", std::move(devices)}}) + "\n";
}

std::string name_and_readings(const DeviceRow& row) {
    const std::string readings = miner::readings_text(row.reading);
    std::string name = printable(row.info.name);
    if (row.info.shares_host_memory) name += ", with the host's memory";
    if (row.info.is_missing) name += ", missing";
    return name + (readings.empty() ? "" : fmt::format(" ({})", readings));
}

std::string devices_table(std::span<const DeviceRow> rows) {
    constexpr std::string_view columns = "{:>3}  {:8}{:13}{:14}{:>10}{:>7}  {}\n";
    std::string table = fmt::format(columns, "No.", "Used", "Back ends", "PCI", "Memory", "Units", "Name");
    for (const DeviceRow& row : rows)
        table += fmt::format(columns, row.number ? std::to_string(*row.number) : "-",
                             row.chosen ? name_of(*row.chosen) : "-", fmt::format("{}", fmt::join(row.backends, " ")),
                             row.info.pci_address.empty() ? "-" : row.info.pci_address,
                             format_size(row.info.memory_bytes), row.info.compute_units, name_and_readings(row));
    return table;
}

}  // namespace

int run_devices(const Settings& settings, Context& context) {
    const miner::Catalogue catalogue = miner::discover_cards(context);
    const std::vector<DeviceRow> rows = device_rows(settings, context, catalogue);
    print(settings.json ? devices_json(rows) : devices_table(rows));
    for (size_t number = 0; number < catalogue.cards.size(); ++number)
        if (const std::string& problem = catalogue.cards[number].cuda_problem;
            !problem.empty() && problem != catalogue.cuda_problem)
            context.log.say(Tone::plain, "No CUDA on GPU {}: {}", number, problem);
    if (!catalogue.cuda_problem.empty()) context.log.say(Tone::plain, "No CUDA: {}", catalogue.cuda_problem);
    if (!catalogue.opencl_problem.empty()) context.log.say(Tone::plain, "No OpenCL: {}", catalogue.opencl_problem);
    return 0;
}

}  // namespace adit::cli
