#include "gpu/dataset/launcher.hpp"

#include "gpu/pace.hpp"

namespace adit::gpu {

SearchInput::SearchInput(const SearchKernel& search, std::span<const Attempt> attempts)
    : nonce_group(attempts.front().work.algorithm->facts().nonce_group) {
    if (search.family->job_tables) bytes = search.family->job_tables(attempts.front().work, search.shape);
    for (const Attempt& attempt : attempts) {
        std::ranges::copy(search.family->header(attempt.work), std::back_inserter(bytes));
        std::ranges::copy(bytes_of(std::array{attempt.nonce}), std::back_inserter(bytes));
    }
}

// There is room for any job from the start, since the dataset may then take all that is left.
Launcher::Launcher(Device& device)
    : device_(device),
      input_room_(std::min(512_KiB, device.traits().max_buffer_bytes)),
      inputs_(device.allocate(input_room_)),
      hits_(device, capacity),
      queue_(device.make_queue()) {
    hits_.reset(*queue_);
}

void Launcher::set_input(const SearchInput& input) {
    if (input.bytes.size() > input_room_) {
        inputs_ = device_.allocate(input.bytes.size());
        input_room_ = input.bytes.size();
    }
    queue_->write(*inputs_, input.bytes);
    nonce_group_ = input.nonce_group;
}

std::unique_ptr<Event> Launcher::start(const SearchKernel& search, NonceRange nonces, u64 target) {
    return launch(search, false, nonces, target);
}

Findings Launcher::hash(const SearchKernel& search, std::span<const Attempt> attempts) {
    set_input({search, attempts});
    await(*launch(search, true, {0, attempts.size()}, Target().top64()));
    return findings();
}

std::unique_ptr<Event> Launcher::launch(const SearchKernel& search, bool listed, NonceRange nonces, u64 target) {
    std::vector<Argument> arguments{
        hits_.buffer(), inputs_.get(), static_cast<u32>(listed), nonces.first, static_cast<u32>(nonces.count), target};
    search.dataset->pass_to(arguments);
    // Where nonces share work, the kernel hashes their whole groups and reports only those that were asked for.
    const u64 hashed = listed ? nonces.count * nonce_group_ : nonces.first % nonce_group_ + nonces.count;
    queue_->launch(*search.kernel, static_cast<u32>(divide_up(hashed, search.shape.group_nonces())), arguments);
    return hits_.request(*queue_);
}

}  // namespace adit::gpu
