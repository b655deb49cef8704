// Gives any text to the readers of URLs, proxies and fingerprints.

#include <cstdlib>

#include "core/error.hpp"
#include "pool/url.hpp"
#include "support/fuzzing.hpp"

namespace {

template <class Reader>
void read_or_refuse(const Reader& read) {
    try {
        read();
    } catch (const adit::InputError& error) {
        adit::test::require_printable(error.what());
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    using namespace adit::pool;
    const std::string_view text(data, size);
    read_or_refuse([&] { parse_proxy(text); });
    read_or_refuse([&] { adit::net::parse_fingerprint(text); });

    std::optional<PoolSettings> pool;
    read_or_refuse([&] {
        PoolSettings read;
        apply_url(text, read);
        pool = read;
    });
    if (!pool) return 0;
    // What the log shows must lead to the same place, and just as safely.
    PoolSettings shown;
    apply_url(display_url(*pool), shown);
    if (shown.address != pool->address || shown.tls.enabled != pool->tls.enabled || !shown.user.empty()) std::abort();
    return 0;
}
