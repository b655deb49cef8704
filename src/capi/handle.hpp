#pragma once

#include "adit/adit.h"
#include "judge/cache_builder.hpp"
#include "judge/judge.hpp"

/// What the C interface's handle holds. Its functions throw, and interface.cpp turns that into statuses.
struct adit_verifier {  // NOLINT(readability-identifier-naming): the C interface names it.
public:
    explicit adit_verifier(const adit_options& options);

    void prepare(const adit::Algorithm& algorithm, adit::u64 height, bool wait);
    bool is_prepared(const adit::Algorithm& algorithm, adit::u64 height) const;
    adit::u64 memory_used() const { return caches_.held_bytes(); }

    adit_digest hash(const adit_work& work);
    adit_verdict verify(const adit_share& share);
    void verify_all(std::span<const adit_share> shares, std::span<adit_verdict> verdicts);

private:
    void admit(const adit::Work& work);

    adit::CacheStore caches_;
    adit::cpu::Verifier verifier_{caches_};
    std::unique_ptr<adit::judge::CardHasher> card_;
    adit::judge::Judge judge_;
    adit::judge::CacheBuilder cache_builder_{caches_};
};
