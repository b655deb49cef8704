#pragma once

#include "pool/dialects/dialect.hpp"

namespace adit::pool {

// Each dialect lives in a file of its own, and make_dialect() chooses among these.
std::unique_ptr<Dialect> make_eth_proxy(const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_getwork(const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_ethash_stratum(Protocol opening, const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_kawpow_stratum(const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_ethereum_stratum2(const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_cryptonote(const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_daemon(const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_iron_fish_stratum(const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_karlsen_stratum(const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_ergo_stratum(const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_conflux_stratum(const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_ravencoin_node(const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_firo_node(const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_ergo_node(const PoolSettings& pool, const std::string& agent);
std::unique_ptr<Dialect> make_iron_fish_node(const PoolSettings& pool, const std::string& agent);

}  // namespace adit::pool
