#pragma once

#include "pool/dialects/dialect.hpp"
#include "pool/dialects/fields.hpp"

namespace adit::pool {

/// What the dialects share that subscribe, authorise and then get mining.notify.
class Stratum : public Dialect {
protected:
    using Dialect::Dialect;

    virtual json::array subscription() const { return json::array{json::string(agent())}; }
    /// Reads the extranonce.
    virtual void on_subscribed(Field result);
    /// `message` is a mining.notify.
    virtual Job read_job(Field message) = 0;

    void on_open() override;
    bool on_call(std::string_view method, Field message) override;

    /// Sets a term, and offers the job again if it came before the term's first value.
    template <class T, class Reader>
    void set_term(Term<T>& term, const Reader& read) {
        if (term.set(read)) offer_latest_job();
    }

    /// User, job id, whole nonce, header hash and mix.
    json::array full_submission(const Ticket& ticket, const Share& share) const;

    const NonceSpace& nonces() const { return nonces_.get(); }

private:
    void log_in();
    void offer_latest_job();
    bool take_job_in(Field result);

    Term<NonceSpace> nonces_;
    json::value latest_job_;
    bool is_subscribed_ = false;
    bool has_sent_login_ = false;
};

}  // namespace adit::pool
