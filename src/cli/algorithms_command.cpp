#include <boost/json/value.hpp>
#include <fmt/ranges.h>

#include "algo/coins.hpp"
#include "cli/commands.hpp"
#include "net/json_writer.hpp"

namespace adit::cli {
namespace {

/// About what a driver takes of a card that draws no desktop.
constexpr u64 driver_bytes = 256_MiB;

struct CoinRow {
    const Coin& coin;
    u64 table_bytes = 0;
    std::vector<size_t> cards;  ///< Those that it fits.
};

std::vector<CoinRow> coin_listing(const miner::Catalogue& catalogue) {
    const auto today = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
    std::vector<CoinRow> rows;
    for (const Coin& coin : coins()) {
        CoinRow& row = rows.emplace_back(CoinRow{coin, coin.table_bytes_on(today)});
        for (size_t number = 0; number < catalogue.cards.size(); ++number)
            if (const ProcessorInfo& card = catalogue.cards[number].info;
                card.is_gpu && !card.is_missing && row.table_bytes + driver_bytes <= card.memory_bytes)
                row.cards.push_back(number);
    }
    return rows;
}

std::string algorithms_json(std::span<const CoinRow> rows) {
    boost::json::array names;
    for (const Algorithm& algorithm : algorithms()) {
        const std::vector<std::string_view> aliases = aliases_of(algorithm);
        names.push_back(boost::json::object{{"name", algorithm.name},
                                            {"aliases", boost::json::array(aliases.begin(), aliases.end())}});
    }
    boost::json::array list;
    for (const CoinRow& row : rows)
        list.push_back(boost::json::object{{"ticker", row.coin.ticker},
                                           {"name", row.coin.name},
                                           {"algo", row.coin.algorithm_name},
                                           {"dataset_bytes", row.table_bytes},
                                           {"fits_cards", boost::json::array(row.cards.begin(), row.cards.end())}});
    return net::write_json(boost::json::object{{"algorithms", std::move(names)}, {"coins", std::move(list)}}) + "\n";
}

std::string algorithms_table() {
    size_t width = 0;
    for (const Algorithm& algorithm : algorithms())
        width = std::max(width, algorithm.rules().describe_memory(algorithm).size() + 2);
    std::string table = fmt::format("{:15}{:{}}{}\n", "Name", "Memory", width, "Other names");
    for (const Algorithm& algorithm : algorithms()) {
        const std::string line =
            fmt::format("{:15}{:{}}{}", algorithm.name, algorithm.rules().describe_memory(algorithm), width,
                        fmt::join(aliases_of(algorithm), ", "));
        table += fmt::format("{}\n", trimmed(line));
    }
    return table;
}

std::string coins_table(std::span<const CoinRow> rows) {
    constexpr std::string_view columns = "{:6}{:18}{:15}{:>14}  {}\n";
    std::string table = fmt::format(columns, "Coin", "Name", "Algorithm", "Memory today", "Fits GPU");
    for (const CoinRow& row : rows) {
        const Algorithm& algorithm = row.coin.algorithm();
        table += fmt::format(
            columns, row.coin.ticker, row.coin.name, algorithm.name,
            row.table_bytes > 0 ? format_size(row.table_bytes) : algorithm.rules().describe_memory(algorithm),
            row.cards.empty() ? "none" : fmt::format("{}", fmt::join(row.cards, ", ")));
    }
    return table;
}

}  // namespace

int run_algorithms(const Settings& settings, Context& context) {
    const std::vector<CoinRow> rows = coin_listing(miner::discover_cards(context));
    print(settings.json ? algorithms_json(rows) : algorithms_table() + "\n" + coins_table(rows));
    return 0;
}

}  // namespace adit::cli
