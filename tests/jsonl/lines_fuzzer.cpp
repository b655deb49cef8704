// Gives any lines to `hash` and `verify`. Each must come back as one line that holds a JSON object.

#include <boost/json/parse.hpp>

#include "jsonl/hash_line.hpp"
#include "jsonl/verify_line.hpp"
#include "support/fuzzing.hpp"

namespace adit::jsonl {
namespace {

void require_answer(const JsonLine& line, std::string_view key) {
    test::require(line.text().find('\n') == std::string::npos);
    // Members come back as they were, however deep they are and however large their numbers.
    const boost::json::value answer = boost::json::parse(line.text(), {}, {.max_depth = 1000});
    test::require(answer.as_object().contains(line.is_error() ? "error" : key));
}

void fuzz_line(const Line& line, const Algorithm* usual) {
    HashLine hash(line, usual);
    if (!hash.is_answered()) hash.answer({});
    require_answer(hash, "hash");

    VerifyLine verify;
    if (verify.read(line, {usual, 1000})) verify.answer({});
    require_answer(verify, "valid");
}

}  // namespace
}  // namespace adit::jsonl

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    using namespace adit;
    LineSplitter splitter(jsonl::LineInput::max_line_bytes, LineSplitter::Ends::at_line_feed);
    const Algorithm* const usual = size % 2 == 0 ? nullptr : &algorithms()[size / 2 % algorithms().size()];
    for (const Line& line : splitter.feed(std::string(data, size) + '\n')) jsonl::fuzz_line(line, usual);
    return 0;
}
