#pragma once

#include <string>

#include <boost/json/value.hpp>

namespace adit::net {

/// Compact JSON with numbers as people and shell scripts read them: 2510.5, which Boost's writer gives as 2.5105E3.
/// A number that is not finite becomes null.
std::string write_json(const boost::json::value& value);

}  // namespace adit::net
