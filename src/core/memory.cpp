#include "core/memory.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit {

LargeBuffer::LargeBuffer(u64 bytes, std::string_view what) : mapping_(os::map_large(bytes)), size_(bytes) {
    if (mapping_.whole.empty())
        throw OutOfMemory("{} needs {} of memory, which the system refused", what, format_size(bytes));
}

LargeBuffer::LargeBuffer(LargeBuffer&& other) noexcept {
    *this = std::move(other);
}

LargeBuffer& LargeBuffer::operator=(LargeBuffer&& other) noexcept {
    std::swap(mapping_, other.mapping_);
    std::swap(size_, other.size_);
    return *this;
}

LargeBuffer::~LargeBuffer() {
    os::unmap(mapping_);
}

}  // namespace adit
