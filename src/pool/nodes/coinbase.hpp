#pragma once

// The nodes of Ravencoin and Firo give out the hash of a header, and do not say whom its block pays. Whoever can make
// the coinbase that leads to that very hash has proof of it. All here may throw InputError.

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

/// The header of a reply to getblocktemplate.
class HeaderProof {
public:
    explicit HeaderProof(net::Field block_template);

    /// Whether the header is that of the template's transactions after this coinbase.
    bool holds_for(const Coinbase& coinbase) const;

private:
    Hash256 header_hash_;
    Bytes header_;  ///< Less its root and time.
    u32 latest_time_;
    std::vector<Hash256> branch_;  ///< From the coinbase up to the root.
};

/// The first few of the coinbase in a raw block.
std::vector<Output> coinbase_outputs(ByteView block);

}  // namespace adit::pool
