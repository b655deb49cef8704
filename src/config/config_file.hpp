#pragma once

#include <filesystem>

#include "config/settings.hpp"

namespace adit::config {

/// Far above the 20 KiB that XMRig writes for a rig of a dozen cards.
inline constexpr size_t max_config_bytes = 4_MiB;

/// A part that the command line replaces is not read, so that a fault in it stops nothing.
struct ConfigParts {
    bool pools = true;
};

/// Reads the text of XMRig's config.json into `settings`. Launch shapes are taken from the lists for
/// `settings.algorithm`, or else for the first pool's. Keys that have no effect go into its notes. Throws an InputError
/// that begins with NAME:LINE:COLUMN.
void read_config(std::string_view text, std::string_view name, Settings& settings, ConfigParts parts = {});

/// Gives the text of a file of up to `max_config_bytes`, which `origin` keeps. Throws InputError.
const std::string& read_into(Origin& origin, const std::filesystem::path& path);

}  // namespace adit::config
