#pragma once

#include "adit/adit.h"
#include "capi/convert.hpp"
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

    /// For shares and verdicts in bytes or in text.
    template <class Share>
    adit::judge::Ruling rule(const Share& share) {
        return judge_.rule(admitted(share));
    }

    template <class Share, class Verdict>
    void verify_all(std::span<const Share> shares, std::span<Verdict> verdicts) {
        std::vector<adit::judge::Submission> submissions;
        std::vector<size_t> places;
        submissions.reserve(shares.size());
        places.reserve(shares.size());
        for (size_t place = 0; place < shares.size(); ++place) {
            try {
                submissions.push_back(admitted(shares[place]));
                places.push_back(place);
            } catch (const std::exception&) {
                adit::capi::write_verdict({.failure = std::current_exception()}, verdicts[place]);
            }
        }
        const std::vector<adit::judge::Ruling> rulings = judge_.rule_all(submissions, {});
        for (size_t i = 0; i < places.size(); ++i) adit::capi::write_verdict(rulings[i], verdicts[places[i]]);
    }

private:
    void admit(const adit::Work& work);

    template <class Share>
    adit::judge::Submission admitted(const Share& share) {
        adit::judge::Submission submission = adit::capi::submission_from(share);
        admit(submission.attempt.work);
        return submission;
    }

    adit::CacheStore caches_;
    adit::cpu::Verifier verifier_{caches_};
    std::unique_ptr<adit::judge::CardHasher> card_;
    adit::judge::Judge judge_;
    adit::judge::CacheBuilder cache_builder_{caches_};
};
