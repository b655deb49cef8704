#include "net/json_writer.hpp"

#include <cmath>

#include <gtest/gtest.h>

namespace adit::net {
namespace {

TEST(JsonWriter, WritesPlainNumbersAndEscapedText) {
    const boost::json::object object{{"a\"b", boost::json::array{2510.5, 2.0, 7, nullptr, std::nan("")}},
                                     {"text", "line\n"},
                                     {"empty", boost::json::object{}}};
    EXPECT_EQ(write_json(object), R"({"a\"b":[2510.5,2,7,null,null],"text":"line\n","empty":{}})");
}

}  // namespace
}  // namespace adit::net
