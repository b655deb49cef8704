#pragma once

#include "gpu/card.hpp"
#include "search/processor.hpp"

namespace adit::gpu {

std::unique_ptr<Searcher> make_cryptonight_searcher(const Card& card, const Algorithm& algorithm, Purpose purpose,
                                                    Reporter& reporter);

}  // namespace adit::gpu
