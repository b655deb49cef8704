#include "gpu/proven_searcher.hpp"

#include <bit>

#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/exchange_check.hpp"

namespace adit::gpu {
namespace {

constexpr u32 proof_hashes = 64;

class ProvenSearcher final : public Searcher {
public:
    ProvenSearcher(MakeSearcher make, Card& card, CacheStore& caches, Reporter& reporter)
        : make_(std::move(make)), card_(card), caches_(caches), reporter_(reporter), searcher_(make_()) {}

    void prepare(const Work& work, const std::stop_token& stop) override {
        while (card_.traits().exchange() != Exchange::local_memory) {
            try {
                prepare_and_prove(work, stop);
                return;
            } catch (const OutOfMemory&) {
                throw;
            } catch (const InputError&) {
                throw;
            } catch (const Error& error) {
                give_way(error.what());
            }
        }
        searcher().prepare(work, stop);
    }

    void search(const Work& work, const Target& target, Feed& feed, const std::stop_token& stop) override {
        searcher().search(work, target, feed, stop);
    }
    std::vector<Digest> hash(std::span<const Attempt> attempts, const std::stop_token& stop) override {
        return searcher().hash(attempts, stop);
    }
    void prepare_ahead(const Work& next, bool is_near) override { searcher().prepare_ahead(next, is_near); }
    std::optional<double> measure_ceiling(const std::stop_token& stop) override {
        return searcher().measure_ceiling(stop);
    }

private:
    Searcher& searcher() {
        if (!searcher_) searcher_ = make_();
        return *searcher_;
    }

    std::string_view way() const { return names_of(card_.traits().exchange()).words; }

    void prepare_and_prove(const Work& work, const std::stop_token& stop) {
        // This takes a moment, and spares a way that does not work a dataset and a race.
        if (!is_proven_) check_exchange(card_, stop);
        searcher().prepare(work, stop);
        if (is_proven_) return;
        check_hashes(work, stop);
        is_proven_ = true;
        reporter_.note(fmt::format("passing words through {} gives the right hashes", way()));
    }

    /// The CPU is slow, so there are only two nonces. Places that differ in one bit never have the same.
    void check_hashes(const Work& work, const std::stop_token& stop) {
        constexpr std::array<u64, 2> nonces{0x01234567, 0x89abcdef};
        const auto known_for = [&](u64 nonce) { return work.algorithm->rules().hash(work, nonce, caches_, stop); };
        const std::array known{known_for(nonces[0]), known_for(nonces[1])};
        std::vector<Attempt> attempts;
        attempts.reserve(proof_hashes);
        for (u32 i = 0; i < proof_hashes; ++i) attempts.push_back({work, nonces.at(std::popcount(i) % 2)});
        const std::vector<Digest> digests = searcher().hash(attempts, stop);
        for (u32 i = 0; i < proof_hashes; ++i)
            if (digests[i] != known.at(std::popcount(i) % 2)) throw Error("a hash was not the CPU's");
    }

    void give_way(std::string_view cause) {
        searcher_.reset();  // Its threads read the card's traits.
        const std::string_view failed = way();
        card_.give_up_exchange();
        is_proven_ = false;
        reporter_.note(fmt::format("passing words through {} failed, so {} will be used: {}", failed, way(),
                                   printable(cause, 300)));
    }

    MakeSearcher make_;
    Card& card_;
    CacheStore& caches_;
    Reporter& reporter_;
    std::unique_ptr<Searcher> searcher_;
    bool is_proven_ = false;
};

}  // namespace

std::unique_ptr<Searcher> make_proven_searcher(MakeSearcher make, Card& card, CacheStore& caches, Reporter& reporter) {
    return std::make_unique<ProvenSearcher>(std::move(make), card, caches, reporter);
}

}  // namespace adit::gpu
