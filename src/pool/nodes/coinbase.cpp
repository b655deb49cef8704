#include "pool/nodes/coinbase.hpp"

#include <algorithm>

#include "net/login.hpp"
#include "pool/nodes/byte_reader.hpp"

namespace adit::pool {
namespace {

constexpr size_t root_offset = 36;
constexpr size_t time_offset = 68;
constexpr size_t solved_header_bytes = 120;

/// A node repeats a header for this long.
constexpr u32 header_seconds = 30;

Hash256 double_sha256(ByteView bytes) {
    return net::sha256(net::sha256(bytes));
}

Hash256 hash_of_pair(const Hash256& left, const Hash256& right) {
    return double_sha256(bytes_of(std::array{left, right}));
}

/// A hash is printed in the reverse of the order in which it is stored.
Hash256 stored_hash(net::Field field, std::string_view what) {
    Hash256 hash = field.hash(what);
    std::ranges::reverse(hash);
    return hash;
}

/// What the first leaf of a Merkle tree is hashed with on its way up.
std::vector<Hash256> branch_of(net::Field transactions) {
    std::vector<Hash256> level(1);
    for (size_t i = 0; i < transactions.size(); ++i)
        level.push_back(stored_hash(transactions[i]["txid"], "a transaction's hash"));
    std::vector<Hash256> branch;
    while (level.size() > 1) {
        branch.push_back(level[1]);
        for (size_t i = 2; i < level.size(); i += 2)
            level[i / 2] = hash_of_pair(level[i], level[std::min(i + 1, level.size() - 1)]);
        level.resize(divide_up(level.size(), 2));
    }
    return branch;
}

Hash256 root_of(Hash256 leaf, std::span<const Hash256> branch) {
    for (const Hash256& sibling : branch) leaf = hash_of_pair(leaf, sibling);
    return leaf;
}

void append_size(Bytes& bytes, size_t size) {
    if (size < 0xfd) {
        bytes.push_back(static_cast<u8>(size));
    } else if (size <= 0xffff) {
        bytes.push_back(0xfd);
        append_number(bytes, static_cast<u16>(size));
    } else {
        bytes.push_back(0xfe);
        append_number(bytes, static_cast<u32>(size));
    }
}

void append_sized(Bytes& bytes, const Bytes& part) {
    append_size(bytes, part.size());
    append(bytes, part);
}

Bytes serialised(const Coinbase& coinbase) {
    constexpr u32 none = 0xffff'ffff;
    Bytes bytes;
    append_number(bytes, coinbase.version);
    append_size(bytes, 1);  // One input, which spends nothing.
    append(bytes, Hash256{});
    append_number(bytes, none);
    append_sized(bytes, coinbase.input_script);
    append_number(bytes, none);
    append_size(bytes, coinbase.outputs.size());
    for (const Output& output : coinbase.outputs) {
        append_number(bytes, output.amount);
        append_sized(bytes, output.script);
    }
    append_number(bytes, u32{0});  // The lock time.
    if (coinbase.payload) append_sized(bytes, *coinbase.payload);
    return bytes;
}

}  // namespace

HeaderProof::HeaderProof(net::Field block_template)
    : transactions_(block_template["transactions"]),
      header_hash_(stored_hash(block_template["pprpcheader"], "the header hash")),
      latest_time_(static_cast<u32>(block_template["curtime"].number("the time"))),
      branch_(branch_of(transactions_)) {
    append_number(header_, static_cast<u32>(block_template["version"].number("the version")));
    append(header_, stored_hash(block_template["previousblockhash"], "the previous block's hash"));
    header_.resize(time_offset + sizeof(u32));
    append_number(header_, static_cast<u32>(parse_hex_number(block_template["bits"].text("the bits"), "the bits")));
    append_number(header_, static_cast<u32>(block_template["height"].number("the height")));
}

std::optional<std::string> HeaderProof::block_with(const Coinbase& coinbase) const {
    const Bytes first = serialised(coinbase);
    Bytes block = header_;
    store(&block[root_offset], root_of(double_sha256(first), branch_));
    for (u32 age = 0; age <= header_seconds; ++age) {
        store(&block[time_offset], latest_time_ - age);
        if (double_sha256(block) != header_hash_) continue;
        append_size(block, 1 + transactions_.size());
        std::string hex = to_hex(block) + to_hex(first);
        for (size_t i = 0; i < transactions_.size(); ++i) hex += transactions_[i]["data"].text("a transaction");
        return hex;
    }
    return std::nullopt;
}

std::vector<Output> coinbase_outputs(ByteView block) {
    constexpr u64 most = 16;
    ByteReader reader(block);
    reader.take(solved_header_bytes);
    reader.compact_size();                     // The transactions.
    reader.take(4 + 1 + sizeof(Hash256) + 4);  // The version, and one input up to its script.
    reader.take(reader.compact_size());
    reader.take(4);
    std::vector<Output> outputs(std::min(reader.compact_size(), most));
    for (Output& output : outputs) {
        output.amount = reader.number(8);
        append(output.script, reader.take(reader.compact_size()));
    }
    return outputs;
}

}  // namespace adit::pool
