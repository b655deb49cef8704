#pragma once

#include "gpu/card.hpp"

namespace adit::gpu {

/// Throws Error unless the card's present way of exchanging words compiles, and gives the known answers of
/// kernels/team_check.cl for each size of team.
void check_exchange(const Card& card, const std::stop_token& stop);

}  // namespace adit::gpu
