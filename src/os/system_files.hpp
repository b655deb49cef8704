#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

/// Reads what Linux says of the machine in /proc and /sys.
namespace adit::os {

/// The number after the word `key` in a file, or the number that the file begins with if `key` is empty.
std::optional<std::uint64_t> number_in(const std::filesystem::path& path, std::string_view key = {});

/// The folders of this process's version 2 control group and of its ancestors, all of whose limits apply.
std::vector<std::filesystem::path> control_groups();

/// Where each PCI device has a folder, named by its address.
inline constexpr std::string_view pci_devices_folder = "/sys/bus/pci/devices";

}  // namespace adit::os
