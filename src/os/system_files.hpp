#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

/// Reads what Linux says of the machine in /proc and /sys.
namespace adit::os {

/// The number after the word `key` in a file, or the number that the file begins with if `key` is empty.
std::optional<std::uint64_t> number_in(const std::filesystem::path& path, std::string_view key = {});

/// Where each PCI device has a folder, named by its address. On Windows it is a name that no file can have.
extern const std::string_view pci_devices_folder;

}  // namespace adit::os
