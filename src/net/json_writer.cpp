#include "net/json_writer.hpp"

#include <cmath>

#include <boost/json/serialize.hpp>
#include <fmt/ranges.h>

namespace adit::net {

std::string write_json(const boost::json::value& value) {
    std::vector<std::string> parts;
    if (const auto* const array = value.if_array()) {
        for (const auto& element : *array) parts.push_back(write_json(element));
        return fmt::format("[{}]", fmt::join(parts, ","));
    }
    if (const auto* const object = value.if_object()) {
        for (const auto& member : *object)
            parts.push_back(boost::json::serialize(member.key()) + ':' + write_json(member.value()));
        return fmt::format("{{{}}}", fmt::join(parts, ","));
    }
    if (const double* const number = value.if_double())
        return std::isfinite(*number) ? fmt::format("{}", *number) : "null";
    return boost::json::serialize(value);
}

}  // namespace adit::net
