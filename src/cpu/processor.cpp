#include "cpu/processor.hpp"

#include "core/error.hpp"
#include "cpu/family.hpp"

namespace adit::cpu {
namespace {

/// Far above the hardware threads of any machine.
constexpr u32 max_threads = 4096;

class CpuProcessor final : public Processor {
public:
    CpuProcessor(const Options& options, CacheStore& caches) : options_(options), caches_(caches) {}

    const ProcessorInfo& info() const override { return info_; }

    std::unique_ptr<Searcher> make_searcher(const Algorithm& algorithm, Purpose purpose, Reporter& reporter) override {
        return code_for(algorithm).make_searcher({algorithm, purpose, options_, host_, caches_, reporter});
    }

private:
    Options options_;
    CacheStore& caches_;
    Host host_ = Host::detect();
    ProcessorInfo info_{.name = host_.name,
                        .driver = options_.features.describe(),
                        .memory_bytes = host_.memory_bytes,
                        .compute_units = host_.threads};
};

}  // namespace

std::unique_ptr<Processor> make_processor(const Options& options, CacheStore& caches) {
    if (options.threads && (*options.threads == 0 || *options.threads > max_threads))
        throw InputError("the number of threads must be from 1 to {}, not {}", max_threads, *options.threads);
    return std::make_unique<CpuProcessor>(options, caches);
}

}  // namespace adit::cpu
