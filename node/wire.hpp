#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include <adit/adit.hpp>

// The addon's side of what encode.js writes and decode.js reads.
namespace adit::node {

/// Each member that a share has is a letter for its place in adit_text_share, its value and a zero. One more zero ends
/// the share. The shares point into `text`.
inline std::vector<adit_text_share> shares_in(const std::string& text) {
    std::vector<adit_text_share> shares;
    std::array<const char*, sizeof(adit_text_share) / sizeof(const char*)> members{};
    for (size_t at = 0; at < text.size(); at += std::strlen(&text[at]) + 1) {
        if (text[at] != '\0')
            members.at(static_cast<size_t>(text[at] - 'a')) = &text[at + 1];
        else
            shares.push_back(std::bit_cast<adit_text_share>(std::exchange(members, {})));
    }
    return shares;
}

/// What a call gives back is a byte for its status, and then its result or the reason for its failure.
inline std::string outcome(adit_status status, std::string_view rest = {}) {
    return static_cast<char>(status) + std::string(rest);
}

/// Each has its difficulty as a double, and a byte each for its status and for being a block. Its hash, mix and reason
/// follow, each after a byte with its length.
inline std::string outcome(std::span<const adit_text_verdict> verdicts) {
    static_assert(sizeof(adit_error::message) <= 256);
    std::string bytes = outcome(ADIT_OK);
    for (const adit_text_verdict& verdict : verdicts) {
        bytes.append(reinterpret_cast<const char*>(&verdict.difficulty), sizeof verdict.difficulty);
        bytes.append({static_cast<char>(verdict.status), static_cast<char>(verdict.is_block)});
        for (const std::string_view text : {verdict.hash, verdict.mix, verdict.reason.message})
            bytes.append(1, static_cast<char>(text.size())).append(text);
    }
    return bytes;
}

}  // namespace adit::node
