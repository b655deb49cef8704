#pragma once

#include <csignal>

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "core/values.hpp"
#include "support/program.hpp"

namespace adit::cli {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// `adit pool` on a free port of this machine.
class LocalPool : public test::Program {
public:
    explicit LocalPool(const std::string& flags) : Program("pool --listen 127.0.0.1:0 " + flags) {
        if (!shows(" miners\n")) throw Error("the pool did not start: {}", errors());
        address_ = word_after("Listening on ");
    }

    /// In its log.
    std::string word_after(std::string_view lead) const {
        if (!shows(lead)) throw Error("the pool did not say {}: {}", lead, output());
        const std::string text = output();
        const size_t start = text.find(lead) + lead.size();
        return text.substr(start, text.find_first_of(" \n", start) - start);
    }

    const std::string& address() const { return address_; }

    /// Ends the pool, and gives its log.
    std::string close() {
        signal(SIGTERM);
        EXPECT_EQ(wait(), 0);
        return output();
    }

private:
    std::string address_;
};

}  // namespace adit::cli
