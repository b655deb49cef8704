#include "pool/dialects/fields.hpp"

#include <random>

#include <boost/json/serialize.hpp>

#include "core/login.hpp"

namespace adit::pool {

bool calls_stale(std::string_view reason) {
    return mentions(reason, {"stale", "expired", "outdated", "obsolete", "too old", "old job", "job not found",
                             "job id not found", "invalid job", "unknown job", "no such job", "another block"});
}

std::string read_job_id(net::Field id) {
    return id->is_number() ? boost::json::serialize(id.value()) : std::string(id.text("the job's id"));
}

std::optional<Hash256> hash_in(net::Field field) {
    try {
        return field.hash("");
    } catch (const InputError&) {
        return std::nullopt;
    }
}

NonceSpace read_extranonce(net::Field extranonce) {
    if (extranonce->is_null()) return {};
    const std::string_view digits = hex_digits(extranonce.text("the extranonce"), "the extranonce");
    if (digits.empty()) return {};
    if (digits.size() > 15)
        throw InputError("the extranonce has {} hex digits, which leaves none of a nonce's 16 to search",
                         digits.size());
    const auto free_bits = static_cast<u32>(64 - 4 * digits.size());
    return {.prefix = parse_hex_number(digits, "the extranonce") << free_bits, .free_bits = free_bits};
}

std::string nonce_tail(const Share& share) {
    return fmt::format("{:016x}", share.nonce).substr(16 - share.job->nonces.free_bits / 4);
}

std::string whole_nonce(const Share& share) {
    return fmt::format("0x{:016x}", share.nonce);
}

boost::json::array proof_of(const Share& share) {
    return {whole_nonce(share), net::prefixed_hex(share.job->work.input), net::prefixed_hex(share.digest.mix)};
}

std::string worker_advice(const PoolSettings& pool) {
    const std::string_view login(pool.user.data(), pool.user.size() - private_part(pool.user).size());
    const size_t dot = login.find('.', address_prefix(login).size());
    if (dot == std::string_view::npos || login.find('@') != std::string_view::npos) return {};
    return fmt::format("; the pool may want the bare wallet, so try -u {} --worker {}", printable(login.substr(0, dot)),
                       printable(login.substr(dot + 1)));
}

boost::json::object worker_member(const PoolSettings& pool) {
    boost::json::object member;
    if (!pool.worker.empty()) member["worker"] = pool.worker;
    return member;
}

boost::json::array hashrate_report(u64 hashes_per_second) {
    static const std::string rig_id = "0x" + random_hex(32);
    // A node refuses a quantity with leading zeros.
    return {fmt::format("{:#x}", hashes_per_second), rig_id};
}

std::string random_hex(size_t bytes) {
    std::random_device source;
    Bytes random(bytes);
    for (u8& byte : random) byte = static_cast<u8>(source());
    return to_hex(random);
}

}  // namespace adit::pool
