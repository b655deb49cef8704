#include "gpu/cuda/adapters.hpp"

#include <algorithm>

#include "gpu/cuda/device.hpp"
#include "gpu/driver_call.hpp"

namespace adit::gpu::cuda {
namespace {

/// Enough to give its place in the rig to a card that CUDA cannot mine on.
ProcessorInfo outline_of(Ordinal ordinal) {
    std::array<char, 256> name{};
    size_t memory_bytes = 0;
    check(driver().device_name(name.data(), name.size() - 1, ordinal), "name a card");
    check(driver().device_memory(&memory_bytes, ordinal), "describe a card");
    return {.name = name.data(),
            .backend = Backend::cuda,
            .is_gpu = true,
            .pci_address = fmt::format("{:04x}:{:02x}:{:02x}.0", attribute_of(ordinal, Attribute::pci_domain_id),
                                       attribute_of(ordinal, Attribute::pci_bus_id),
                                       attribute_of(ordinal, Attribute::pci_device_id)),
            .memory_bytes = memory_bytes,
            .compute_units = attribute_of(ordinal, Attribute::multiprocessor_count),
            .shares_host_memory = attribute_of(ordinal, Attribute::integrated) != 0};
}

class CardFinder {
public:
    explicit CardFinder(int driver_version)
        : driver_version_(driver_version), driver_{driver_version / 1000, driver_version % 1000 / 10} {
        try {
            compilers_ = find_compilers(driver_.major);
            found_.notes = compilers_.faults;
        } catch (const Error& error) {
            no_compiler_ = error.what();
        }
    }

    Survey find(int count) && {
        for (int index = 0; index < count; ++index) {
            // A card that has fallen off the bus may still be counted.
            try {
                add(index);
            } catch (const Error& error) {
                found_.problem = error.what();
                found_.is_broken = true;
            }
        }
        if (found_.adapters.empty() && !found_.is_broken) found_.problem = found_.unusable.at(0).problem;
        return std::move(found_);
    }

private:
    void add(int index) {
        Ordinal ordinal = 0;
        check(driver().device_get(&ordinal, index), "find a card");
        const ProcessorInfo info = outline_of(ordinal);
        const u32 sm = sm_of(ordinal);
        const auto compiler =
            std::ranges::find_if(compilers_.working, [&](const Compiler& one) { return one.serves(sm, driver_); });
        if (compiler == compilers_.working.end())
            found_.unusable.push_back({info, why_no_compiler_serves(sm)});
        else
            found_.adapters.push_back(describe_card(ordinal, info, driver_version_, *compiler));
    }

    std::string why_no_compiler_serves(u32 sm) const {
        if (compilers_.working.empty()) return no_compiler_;
        const Compiler& oldest = compilers_.working.back();
        if (oldest.supports(sm))
            return fmt::format("the NVIDIA driver is for CUDA {}.{}, and cannot load what NVRTC {} makes for this card",
                               driver_.major, driver_.minor, oldest.version());
        return fmt::format("NVRTC {} no longer compiles for compute capability {}.{}", oldest.version(), sm / 10,
                           sm % 10);
    }

    int driver_version_;
    Release driver_;
    Compilers compilers_;
    std::string no_compiler_;
    Survey found_;
};

}  // namespace

Survey find_adapters() {
    int version = 0;
    int count = 0;
    if (driver().get_version(&version) != success || driver().device_count(&count) != success)
        throw DriverFault("the NVIDIA driver cannot count its cards");
    if (count == 0) throw Error("the NVIDIA driver sees no card");
    return CardFinder(version).find(count);
}

}  // namespace adit::gpu::cuda
