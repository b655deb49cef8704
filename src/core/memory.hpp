#pragma once

#include <string_view>

#include "core/bytes.hpp"

namespace adit {

/// Zeroed, page-aligned host memory for tables that are read at random. It lies on huge pages where the system has
/// them, which saves a TLB miss on nearly every read.
class LargeBuffer {
public:
    /// Throws an OutOfMemory that says `what` needed the memory.
    LargeBuffer(u64 bytes, std::string_view what);
    LargeBuffer(LargeBuffer&& other) noexcept;
    LargeBuffer& operator=(LargeBuffer&& other) noexcept;
    ~LargeBuffer();

    u8* data() const { return data_; }
    u64 size() const { return size_; }

    template <class T>
    std::span<T> as() const {
        return {reinterpret_cast<T*>(data_), size_ / sizeof(T)};
    }

private:
    std::span<u8> mapping_;
    u8* data_ = nullptr;
    u64 size_ = 0;
};

/// Host memory that this process could take without swapping or passing its control group's limit. While that
/// cannot be read, as with no file descriptor left, it is the last reading, or else all that the machine has.
u64 available_host_memory();

}  // namespace adit
