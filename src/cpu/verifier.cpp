#include "cpu/verifier.hpp"

#include <algorithm>
#include <map>

#include "cpu/family.hpp"

namespace adit::cpu {

/// What one thread hashes with.
class Verifier::Workspace {
public:
    Workspace(CacheStore& caches, const Features& features) : caches_(caches), features_(features) {}

    /// Takes any number of slots that share memory and program number.
    void hash(std::span<Slot> slots, const std::stop_token& stop) {
        const Algorithm& algorithm = *slots.front().work->algorithm;
        const FamilyCode& code = code_for(algorithm);
        std::unique_ptr<BatchHasher>& hasher = hashers_[&code];
        if (!hasher) hasher = code.make_hasher(caches_, features_);
        const size_t step = code.step(algorithm);
        for (size_t first = 0; first < slots.size(); first += step)
            hasher->hash(slots.subspan(first, std::min(step, slots.size() - first)), stop);
    }

private:
    CacheStore& caches_;
    Features features_;
    std::map<const FamilyCode*, std::unique_ptr<BatchHasher>> hashers_;
};

/// Takes an idle workspace, or a new one, for as long as it lives.
class Verifier::Loan {
public:
    explicit Loan(Verifier& owner) : owner_(owner) {
        const std::scoped_lock lock(owner.mutex_);
        if (owner.idle_.empty()) owner.idle_.emplace_front(owner.caches_, owner.features_);
        held_.splice(held_.begin(), owner.idle_, owner.idle_.begin());
    }

    ~Loan() {
        const std::scoped_lock lock(owner_.mutex_);
        owner_.idle_.splice(owner_.idle_.begin(), held_);
    }

    Workspace* operator->() { return &held_.front(); }

private:
    Verifier& owner_;
    std::list<Workspace> held_;
};

Verifier::Verifier(CacheStore& caches, const Features& features) : caches_(caches), features_(features) {}

Verifier::~Verifier() = default;

Digest Verifier::hash(const Work& work, u64 nonce, const std::stop_token& stop) {
    Slot slot{.work = &work, .nonce = nonce};
    hash_in_step({&slot, 1}, stop);
    return slot.digest;
}

void Verifier::hash_in_step(Batch slots, const std::stop_token& stop) {
    Loan(*this)->hash(slots, stop);
}

size_t Verifier::step_for(const Algorithm& algorithm) {
    return code_for(algorithm).step(algorithm);
}

}  // namespace adit::cpu
