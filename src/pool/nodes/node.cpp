#include "pool/nodes/node.hpp"

#include "core/login.hpp"
#include "pool/dialects/fields.hpp"

namespace adit::pool {

void NodeDialect::tell_finding(const Reply& reply, std::optional<bool> is_ours) {
    if (is_ours)
        emit(event::Answer{.accepted = *is_ours, .stale = !*is_ours, .is_block = *is_ours});
    else if (mentions(reply.error, {"method not found"}))
        emit(event::Answer{.reason = "the node cannot say whether its chain has it"});
    else
        emit(event::Answer{.is_lost = true});
}

void NodeDialect::offer_block(const json::value& token, const std::string& payee, const std::function<Job()>& read) {
    try {
        emit(Ticket{.job = std::make_shared<const Job>(read()), .token = token, .payee = safe(payee)});
    } catch (const InputError& error) {
        emit(event::JobRefused{error.what()});
    }
}

void NodeDialect::compare_with_user(std::string_view address) {
    if (pool().user.empty() || lower_case(pool().user).starts_with(lower_case(address))) return;
    warn_of_payee_once(
        fmt::format("the node pays {}, and not {} of -u", safe(address), printable(public_login(pool().user))));
}

void NodeDialect::warn_of_payee_once(const std::string& warning) {
    if (!std::exchange(has_warned_of_payee_, true)) note(Severity::warning, warning);
}

}  // namespace adit::pool
