#include "gpu/ethash/launcher.hpp"

#include "gpu/pace.hpp"

namespace adit::gpu {
namespace {

/// Input in kernels/ethash/input.cl.
struct SearchInput {
    Hash256 header;
    u64 nonce;
};

}  // namespace

Launcher::Launcher(Device& device)
    : inputs_(device.allocate(capacity * sizeof(SearchInput))), hits_(device, capacity), queue_(device.make_queue()) {
    hits_.reset(*queue_);
}

void Launcher::set_header(const Hash256& header) {
    queue_->write(*inputs_, bytes_of(std::array{SearchInput{header, 0}}));
}

std::unique_ptr<Event> Launcher::start(const SearchKernel& search, NonceRange nonces, u64 target) {
    return launch(search, false, nonces, target);
}

Findings Launcher::hash(const SearchKernel& search, std::span<const Attempt> attempts) {
    std::vector<SearchInput> inputs;
    for (const Attempt& attempt : attempts) inputs.push_back({attempt.work.header(), attempt.nonce});
    queue_->write(*inputs_, bytes_of(inputs));
    await(*launch(search, true, {0, inputs.size()}, Target().top64()));
    return findings();
}

std::unique_ptr<Event> Launcher::launch(const SearchKernel& search, bool listed, NonceRange nonces, u64 target) {
    std::vector<Argument> arguments{
        hits_.buffer(), inputs_.get(), static_cast<u32>(listed), nonces.first, static_cast<u32>(nonces.count), target};
    search.dataset->pass_to(arguments);
    queue_->launch(*search.kernel, static_cast<u32>(divide_up(nonces.count, search.group_nonces)), arguments);
    return hits_.request(*queue_);
}

}  // namespace adit::gpu
