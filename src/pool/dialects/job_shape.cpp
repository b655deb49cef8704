#include "pool/dialects/job_shape.hpp"

#include "pool/dialects/fields.hpp"

namespace adit::pool {
namespace {

/// It looks like one of plain stratum but for its height and bits.
std::optional<JobShape> kawpow_shape(net::Field params) {
    const Clues clues{params[5]->is_number() ? params[5].number() : std::nullopt, hash_in(params[2])};
    if (!clues.height || !clues.seed) return std::nullopt;
    if (params[6]->is_null() && !algorithms_fitting(Protocol::stratum, clues).empty()) return std::nullopt;
    Algorithms fitting = algorithms_fitting(Protocol::kawpow, clues);
    if (fitting.empty()) return std::nullopt;
    return JobShape{Protocol::kawpow, std::move(fitting)};
}

}  // namespace

std::optional<JobShape> shape_of_job(net::Field params) {
    const auto shape = [](Protocol protocol) {
        return JobShape{protocol, algorithms_fitting(protocol, {.height = 0})};
    };
    if (params[1].size() == 4) return shape(Protocol::karlsen);
    if (hash_in(params[1])) return kawpow_shape(params);
    if (!params[1].number() || !hash_in(params[2])) return std::nullopt;
    if (params.size() >= 7) return shape(Protocol::ergo);
    if (params[3].text().starts_with("0x")) return shape(Protocol::conflux);
    return std::nullopt;
}

}  // namespace adit::pool
