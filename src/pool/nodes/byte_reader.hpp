#pragma once

#include "core/bytes.hpp"
#include "core/error.hpp"

namespace adit::pool {

/// Walks through a block. Throws InputError at its end.
class ByteReader {
public:
    explicit ByteReader(ByteView bytes) : bytes_(bytes) {}

    size_t offset() const { return offset_; }

    ByteView take(u64 count) {
        if (count > bytes_.size() - offset_) throw InputError("the block ends too soon");
        offset_ += count;
        return bytes_.subspan(offset_ - count, count);
    }

    /// Little-endian, of up to 8 bytes.
    u64 number(size_t size) {
        u64 value = 0;
        std::memcpy(&value, take(size).data(), size);
        return value;
    }

    /// CryptoNote's: seven bits a byte.
    u64 varint() {
        u64 value = 0;
        for (u32 shift = 0; shift < 64; shift += 7) {
            const u64 byte = number(1);
            value |= (byte & 0x7f) << shift;
            if (byte < 0x80) return value;
        }
        throw InputError("a number in the block is too long");
    }

    /// Bitcoin's: one byte, or one that says how many follow.
    u64 compact_size() {
        const u64 first = number(1);
        return first < 0xfd ? first : number(size_t{2} << (first - 0xfd));
    }

private:
    ByteView bytes_;
    size_t offset_ = 0;
};

template <class Range>
void append(Bytes& bytes, const Range& more) {
    for (const u8 byte : bytes_of(more)) bytes.push_back(byte);
}

/// Little-endian.
template <class Number>
void append_number(Bytes& bytes, Number number) {
    append(bytes, std::array{number});
}

}  // namespace adit::pool
