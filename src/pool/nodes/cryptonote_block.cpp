#include "pool/nodes/cryptonote_block.hpp"

#include "hash/keccak.hpp"
#include "pool/nodes/byte_reader.hpp"

namespace adit::pool {
namespace {

void skip_coinbase(ByteReader& reader) {
    const auto expect = [&](u64 byte) {
        if (reader.number(1) != byte)
            throw InputError("it has no hashing blob, and its coinbase is not of the form that Conceal's has");
    };
    expect(1);        // The version.
    reader.varint();  // The unlock time.
    expect(1);        // One input,
    expect(0xff);     // which makes coins
    reader.varint();  // at this height.
    for (u64 outputs = reader.varint(); outputs > 0; --outputs) {
        reader.varint();  // The amount,
        expect(2);        // to a key.
        reader.take(sizeof(Hash256));
    }
    reader.take(reader.varint());
}

/// The first round hashes only as many pairs, at the end, as leave a power of two.
Hash256 tree_hash(std::vector<Hash256> level) {
    while (level.size() > 1) {
        const size_t next_size = std::bit_floor(level.size() - 1);
        for (size_t to = 2 * next_size - level.size(), from = to; to < next_size; ++to, from += 2)
            level[to] = keccak::hash256(bytes_of(std::span(level).subspan(from, 2)));
        level.resize(next_size);
    }
    return level.front();
}

}  // namespace

/// A block opens with two versions, the time and the previous block's hash.
u32 find_nonce_offset(ByteView block) {
    ByteReader reader(block);
    for (int i = 0; i < 3; ++i) reader.varint();
    reader.take(sizeof(Hash256));
    return static_cast<u32>(reader.offset());
}

void advance_time(Bytes& block, u32 seconds) {
    ByteReader reader(block);
    for (int i = 0; i < 2; ++i) reader.varint();
    const size_t start = reader.offset();
    u64 time = reader.varint() + seconds;
    for (size_t i = start; i < reader.offset(); ++i, time >>= 7)
        block[i] = static_cast<u8>((block[i] & 0x80) | (time & 0x7f));
    if (time != 0) throw InputError("the block's time has no room for {} s more", seconds);
}

Bytes hashing_blob_of(ByteView block) {
    ByteReader reader(block);
    Bytes blob;
    append(blob, reader.take(find_nonce_offset(block) + sizeof(u32)));
    skip_coinbase(reader);
    std::vector leaves{keccak::hash256(block.subspan(blob.size(), reader.offset() - blob.size()))};
    for (u64 count = reader.varint(); count > 0; --count)
        leaves.push_back(load<Hash256>(reader.take(sizeof(Hash256)).data()));
    if (reader.offset() != block.size()) throw InputError("the block goes on after its last transaction");

    append(blob, tree_hash(leaves));
    size_t count = leaves.size();
    for (; count >= 0x80; count >>= 7) blob.push_back(static_cast<u8>(count | 0x80));
    blob.push_back(static_cast<u8>(count));
    return blob;
}

}  // namespace adit::pool
