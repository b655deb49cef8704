#pragma once

#include <memory>
#include <string>

#include "search/searcher.hpp"

namespace adit {

enum class Backend { cpu, cuda, opencl };

constexpr std::string_view name_of(Backend backend) {
    return std::array{"cpu", "cuda", "opencl"}.at(static_cast<size_t>(backend));
}

struct ProcessorInfo {
    std::string name;
    Backend backend = Backend::cpu;
    bool is_gpu = false;      ///< False for the CPU, also when an OpenCL driver offers it.
    std::string pci_address;  ///< As 0000:01:00.0, which sorts in bus order; empty where there is none.
    std::string driver;
    u64 memory_bytes = 0;
    u32 compute_units = 0;            ///< Multiprocessors, or hardware threads.
    bool shares_host_memory = false;  ///< For a GPU: it is part of the CPU, and has no memory of its own.
    bool is_missing = false;          ///< It is known from an earlier run or an option, and no driver offers it now.
};

/// What a searcher is made for. One that will only hash given attempts skips tuning and takes little memory.
enum class Purpose { search, hash };

/// Something that mines: a card through one back end, or the CPU with all its threads.
class Processor {
public:
    virtual ~Processor() = default;

    virtual const ProcessorInfo& info() const = 0;

    /// A searcher holds the processor's memory, so end one before preparing the next. The processor outlives it.
    virtual std::unique_ptr<Searcher> make_searcher(const Algorithm& algorithm, Purpose purpose,
                                                    Reporter& reporter) = 0;

    /// Closes the device, which has no searcher, so that the next one opens it afresh.
    virtual void reset() {}
};

}  // namespace adit
