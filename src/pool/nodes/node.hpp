#pragma once

#include "pool/dialects/dialect.hpp"

namespace adit::pool {

/// What the dialects of nodes have in common. A Session polls one for work. An Errand has another, which it never
/// opens, to submit and to inquire; so those two may use nothing but the ticket and the share.
class NodeDialect : public Dialect {
public:
    std::optional<Duration> heartbeat_interval() const override {
        return pool().poll_interval.value_or(Duration(1000));
    }

protected:
    using Dialect::Dialect;

    /// Answers an inquiry from the reply that was to show a block: whether that is ours, or nothing if it shows none.
    void tell_finding(const Reply& reply, std::optional<bool> is_ours);

    /// Offers a job with its payee, as offer_job() does.
    void offer_block(const json::value& token, const std::string& payee, const std::function<Job()>& read);

    /// The node pays `address` and cannot be told otherwise, so this warns once if the user has named another.
    void compare_with_user(std::string_view address);
    void warn_of_payee_once(const std::string& warning);

private:
    bool has_warned_of_payee_ = false;
};

}  // namespace adit::pool
