#include "cli/settings.hpp"

namespace adit::cli {

const Algorithm& fixed_algorithm(const Settings& settings) {
    if (settings.algorithm && settings.algorithm->fixed() != nullptr) return *settings.algorithm->fixed();
    return find_algorithm(settings.algorithm ? settings.algorithm->name() : "ethash");
}

}  // namespace adit::cli
