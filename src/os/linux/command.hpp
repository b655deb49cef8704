#pragma once

#include <unistd.h>

#include "os/child.hpp"

// What execve() and posix_spawn() take.
namespace adit::os {

inline std::vector<std::string> environment_with(const Variables& variables) {
    std::vector<std::string> entries;
    for (const auto& [name, value] : variables) entries.emplace_back(name).append("=").append(value);
    for (char** entry = environ; *entry != nullptr; ++entry)
        if (const std::string text = *entry; !variables.contains(text.substr(0, text.find('='))))
            entries.push_back(text);
    return entries;
}

/// With a null at the end.
inline std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
    return pointers;
}

}  // namespace adit::os
