// The mock reads no kernel's text. It knows the dataset's kernel and the searches by their names and arguments, and
// hashes with adit's own CPU code. Any other kernel only takes time, so a mock card cannot mine CryptoNight.
#include <sstream>

#include "algo/names.hpp"
#include "core/target.hpp"
#include "cpu/verifier.hpp"
#include "folder.hpp"
#include "hardware.hpp"

namespace adit::mock {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr double hashes_per_second = 30e6;
constexpr double items_per_second = 100e6;
constexpr Seconds shortest_launch{0.004};

/// As in kernels/input.cl and kernels/hits.cl.
struct Input {
    Hash256 header;
    u64 nonce;
};
struct StoredHit {
    u32 index;
    Digest digest;
};

Memory& buffer_at(const Arguments& arguments, size_t place) {
    return *reinterpret_cast<Memory*>(arguments(place, sizeof(u64)));  // NOLINT(performance-no-int-to-ptr)
}

/// The file `work` names the algorithm and the height. The self-test's dataset is told from that by its light cache.
class Chain {
public:
    Chain() {
        std::string name;
        std::istringstream(setting("work")) >> name >> height_;
        algorithm_ = &find_algorithm(name);
        small_ = algorithm_->rules().cut_down(*algorithm_);
        cache_bytes_ = algorithm_->table_at(height_).cache_bytes;
    }

    bool is_full_size(const Memory& dataset) const { return dataset.cache_bytes == cache_bytes_; }

    Digest hash(const Memory& dataset, const Input& input) {
        const Work work = is_full_size(dataset) ? Work::from_header(*algorithm_, input.header, height_)
                                                : Work::from_header(small_, input.header, 0);
        return verifier_.hash(work, input.nonce, {});
    }

private:
    const Algorithm* algorithm_;
    Algorithm small_;
    u64 height_ = 0;
    u64 cache_bytes_;
    CacheStore caches_;
    cpu::Verifier verifier_{caches_};
};

void report(Memory& hits, const StoredHit& hit) {
    u8* const bytes = hits.contents.data();
    const auto [count, capacity] = load<std::array<u32, 2>>(bytes);
    store(bytes, count + 1);
    if (count < capacity) store(bytes + 3 * sizeof(u32) + count * sizeof hit, hit);
}

/// On a real dataset it looks at only a few nonces a second, and none unless the target is easy.
Seconds search(Card& card, const Arguments& arguments) {
    static Chain& chain = *new Chain;
    const u8* const inputs = buffer_at(arguments, 1).contents.data();
    const bool is_listed = arguments(2, sizeof(u32)) != 0;
    const u64 first_nonce = arguments(3, sizeof(u64));
    const auto count = static_cast<u32>(arguments(4, sizeof(u32)));
    const u64 target = arguments(5, sizeof(u64));
    const Memory& dataset = buffer_at(arguments, 6);

    u32 hashes = target >> 56 != 0 ? count : 0;
    if (hashes > 0 && !is_listed && chain.is_full_size(dataset)) hashes = card.takes_turn_to_hash() ? 1 : 0;
    const double start = hashes > 0 ? thread_seconds() : 0;
    for (u32 i = 0; i < hashes; ++i) {
        const Input input =
            is_listed ? load<Input>(inputs + i * sizeof(Input)) : Input{load<Hash256>(inputs), first_nonce + i};
        const Digest digest = chain.hash(dataset, input);
        if (__builtin_bswap64(load<u64>(digest.hash.data())) <= target) report(buffer_at(arguments, 0), {i, digest});
    }
    if (hashes > 0) record("hashed-for " + std::to_string(thread_seconds() - start));
    return Seconds(count / hashes_per_second);
}

Seconds build_dataset(const Card& card, const Arguments& arguments) {
    record("dataset " + card.address);
    buffer_at(arguments, 1).cache_bytes = buffer_at(arguments, 0).size;
    return Seconds(static_cast<double>(arguments(4, sizeof(u32))) / items_per_second);
}

}  // namespace

Seconds run_kernel(Card& card, const std::string& entry, const Arguments& arguments) {
    Seconds length{};
    if (entry == "build_dataset") length = build_dataset(card, arguments);
    if (entry.starts_with("search_")) length = search(card, arguments);
    return std::max(length, shortest_launch);
}

}  // namespace adit::mock
