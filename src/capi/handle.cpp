#include "capi/handle.hpp"

#include "capi/convert.hpp"
#include "cpu/host.hpp"
#include "gpu/discovery.hpp"

using namespace adit;

namespace {

/// Holds the largest epoch, or a dozen of today's.
constexpr u64 usual_budget_bytes = 1_GiB;

/// Several times what a card takes to build a dataset.
constexpr std::chrono::seconds card_hold(5);

std::unique_ptr<judge::CardHasher> open_card(const adit_options& options, CacheStore& caches) {
    // C lets an enum hold any number.
    const auto backend = load<u32>(reinterpret_cast<const u8*>(&options.backend));
    if (backend == ADIT_CPU) return nullptr;
    if (backend != ADIT_CUDA && backend != ADIT_OPENCL) throw InputError("there is no back end {}", backend);
    gpu::Survey found = gpu::survey(backend == ADIT_CUDA ? Backend::cuda : Backend::opencl);
    if (found.adapters.empty()) throw Error("no card to use was found: {}", found.problem);
    if (options.device >= found.adapters.size())
        throw InputError("there is no device {}; the back end has {}", options.device, found.adapters.size());
    std::vector<const gpu::Adapter*> gpus_first;
    for (const bool is_gpu : {true, false})
        for (const gpu::Adapter& adapter : found.adapters)
            if (adapter.info.is_gpu == is_gpu) gpus_first.push_back(&adapter);
    const gpu::Options card{.cache_directory = options.kernel_cache == nullptr ? "" : options.kernel_cache};
    return std::make_unique<judge::CardHasher>(gpu::make_processor(*gpus_first[options.device], card, caches),
                                               card_hold);
}

}  // namespace

adit_verifier::adit_verifier(const adit_options& options)
    : caches_(options.memory_budget == 0 ? usual_budget_bytes : options.memory_budget, CacheStore::within_budget),
      card_(open_card(options, caches_)),
      judge_(verifier_, card_.get(),
             {.threads = options.threads == 0 ? cpu::Host::detect().threads : options.threads,
              .refuse_early_from_bytes = options.refuse_early ? std::optional<u64>(0) : std::nullopt}) {}

void adit_verifier::prepare(const Algorithm& algorithm, u64 height, bool wait) {
    const TableKey table = algorithm.table_at(height);
    caches_.require_room(table);
    if (wait)
        caches_.get(table);
    else
        cache_builder_.request(table);
}

bool adit_verifier::is_prepared(const Algorithm& algorithm, u64 height) const {
    return caches_.has(algorithm.table_at(height));
}

adit_digest adit_verifier::hash(const adit_work& work) {
    const Attempt attempt = capi::attempt_from(work);
    admit(attempt.work);
    return capi::to_c(verifier_.hash(attempt.work, attempt.nonce, {}));
}

void adit_verifier::admit(const Work& work) {
    caches_.require_room(work.table);
    cache_builder_.notice(work);
}
