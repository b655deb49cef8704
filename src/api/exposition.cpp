#include "api/exposition.hpp"

#include <fmt/core.h>

namespace adit::api {
namespace {

std::string label_value(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '\\' || c == '"' || c == '\n') escaped += '\\';
        escaped += c == '\n' ? 'n' : c;
    }
    return escaped;
}

}  // namespace

void Exposition::begin(std::string_view name, std::string_view help) {
    name_ = name;
    text_ += fmt::format("# HELP adit_{0} {1}\n# TYPE adit_{0} {2}\n", name, help,
                         name.ends_with("_total") ? "counter" : "gauge");
}

void Exposition::add(const Labels& labels, Sample sample) {
    if (!sample) return;
    std::string list;
    for (const auto& [name, value] : labels)
        list += fmt::format("{}{}=\"{}\"", list.empty() ? "{" : ",", name, label_value(value));
    text_ += fmt::format("adit_{}{}{} {}\n", name_, list, list.empty() ? "" : "}", *sample);
}

}  // namespace adit::api
