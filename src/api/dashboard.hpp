#pragma once

#include "api/history.hpp"
#include "api/snapshot.hpp"

// The page in web/, and the documents that it reads.
namespace adit::api {

struct PageFile {
    std::string_view path;
    std::string_view type;
    std::string_view content;
};

std::span<const PageFile> page_files();

json::object status_document(const Snapshot& snapshot, bool allows_control);
json::object history_document(const History::Span& span);

/// The `devices` of the status document.
json::array device_list(const Snapshot& snapshot);

}  // namespace adit::api
