#pragma once

#include <optional>
#include <span>
#include <string>

#include "os/libraries.hpp"

namespace adit {

/// A driver's library, opened at run time so that one binary starts on any machine. It is never closed: drivers leave
/// threads and exit handlers behind.
class SharedLibrary {
public:
    /// The first of `names` that can be opened.
    static std::optional<SharedLibrary> open(std::span<const std::string> names);

    const std::string& name() const { return name_; }

    /// Two names may lead to one library.
    bool operator==(const SharedLibrary& other) const { return handle_ == other.handle_; }

    /// Throws Error if the library is too old to have the function.
    template <class Function>
    Function* function(const char* name) const {
        return reinterpret_cast<Function*>(address_of(name));
    }

private:
    SharedLibrary(void* handle, std::string name) : handle_(handle), name_(std::move(name)) {}
    void* address_of(const char* symbol) const;

    void* handle_;
    std::string name_;
};

}  // namespace adit
