#pragma once

#include <array>
#include <charconv>
#include <span>

#include <adit/adit.hpp>

// The text that passes between the addon and JavaScript.
namespace adit::node {

/// Reads what encode.js writes: each member in adit_text_share's order, as "=" and its value or as nothing, and ended
/// by a zero. The shares point into `text`.
inline std::vector<adit_text_share> shares_in(const std::string& text) {
    size_t at = 0;
    const auto next = [&]() -> const char* {
        if (at >= text.size()) return nullptr;
        const char* const member = &text[at];
        at += std::char_traits<char>::length(member) + 1;
        return *member == '=' ? member + 1 : nullptr;
    };
    std::vector<adit_text_share> shares;
    while (at < text.size())
        shares.push_back(
            {next(), next(), next(), next(), next(), next(), next(), next(), next(), next(), next(), next()});
    return shares;
}

/// The library's messages are printable ASCII, so only two characters need escaping.
inline void append_outcome(std::string& json, adit_status status, std::string_view reason) {
    constexpr std::array names{"OK", "WRONG_MIX", "WRONG_HASH", "ABOVE_TARGET", "BAD_INPUT", "OUT_OF_MEMORY", "FAILED"};
    json.append(R"("status":")").append(names.at(status)).append(R"(","reason":")");
    for (const char c : reason) {
        if (c == '"' || c == '\\') json += '\\';
        json += c;
    }
    json += '"';
}

inline std::string failure_json(adit_status status, std::string_view reason) {
    std::string json = "{";
    append_outcome(json, status, reason);
    return json + "}";
}

/// An array of index.d.ts's Verdict.
inline std::string verdicts_json(std::span<const adit_text_verdict> verdicts) {
    std::string json = "[";
    for (const adit_text_verdict& verdict : verdicts) {
        std::array<char, 32> difficulty{};
        std::to_chars(difficulty.data(), &difficulty.back(), verdict.difficulty);
        json.append(json.size() == 1 ? "{" : ",{");
        json.append(R"("valid":)").append(verdict.valid ? "true" : "false");
        json.append(R"(,"isBlock":)").append(verdict.is_block ? "true," : "false,");
        append_outcome(json, verdict.status, verdict.reason.message);
        json.append(R"(,"difficulty":)").append(difficulty.data());
        json.append(R"(,"hash":")").append(verdict.hash);
        json.append(R"(","mix":")").append(verdict.mix).append(R"("})");
    }
    return json + "]";
}

}  // namespace adit::node
