#pragma once

// The nodes of Ravencoin and Firo give out the hash of a header, and do not say whom its block pays. Whoever can make
// the coinbase that leads to that very hash has proof of it, and has the whole block. All here may throw InputError.

#include "net/json.hpp"

namespace adit::pool {

struct Output {
    u64 amount = 0;
    Bytes script;
};

struct Coinbase {
    u32 version = 0;  ///< With Firo's type in the upper half.
    Bytes input_script;
    std::vector<Output> outputs;
    std::optional<Bytes> payload;
};

/// The header of a reply to getblocktemplate, which must outlive it.
class HeaderProof {
public:
    explicit HeaderProof(net::Field block_template);

    /// The block in hex, less its nonce and mix, if the header is that of the template's transactions after this
    /// coinbase. Otherwise nothing.
    std::optional<std::string> block_with(const Coinbase& coinbase) const;

private:
    net::Field transactions_;
    Hash256 header_hash_;
    Bytes header_;  ///< Less its root and time.
    u32 latest_time_;
    std::vector<Hash256> branch_;  ///< From the coinbase up to the root.
};

/// Where a raw block has its nonce, and then its mix.
inline constexpr size_t solution_offset = 80;

/// The first few of the coinbase in a raw block.
std::vector<Output> coinbase_outputs(ByteView block);

}  // namespace adit::pool
