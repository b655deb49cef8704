#pragma once

#include <string_view>

#include "core/bytes.hpp"
#include "os/memory.hpp"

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

    u8* data() const { return mapping_.data; }
    u64 size() const { return size_; }

    template <class T>
    std::span<T> as() const {
        return {reinterpret_cast<T*>(mapping_.data), size_ / sizeof(T)};
    }

private:
    os::Mapping mapping_;
    u64 size_ = 0;
};

}  // namespace adit
