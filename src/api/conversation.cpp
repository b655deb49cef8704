#include "api/conversation.hpp"

namespace adit::api {
namespace {

class TurnTaker final : public net::Server::Handler {
public:
    TurnTaker(net::Server::Client& client, std::unique_ptr<Conversation> conversation, const Limits& limits)
        : client_(client), conversation_(std::move(conversation)), next_reply_(limits.next_reply) {
        client_.set_deadline(limits.first_reply, "no request");
    }

private:
    void on_data(std::string_view bytes) override {
        conversation_->hear(bytes);
        answer();
    }

    void on_sent() override {
        client_.set_deadline(next_reply_, "no further request");
        answer();
    }

    void answer() {
        const std::optional<Reply> reply = conversation_->next_reply();
        client_.hold_reading(reply.has_value());
        if (!reply) return;
        client_.send(reply->bytes);
        if (reply->is_last) client_.finish("answered");
    }

    net::Server::Client& client_;
    std::unique_ptr<Conversation> conversation_;
    Clock::duration next_reply_;
};

}  // namespace

std::unique_ptr<net::Server::Handler> answer_in_turn(net::Server::Client& client,
                                                     std::unique_ptr<Conversation> conversation, const Limits& limits) {
    return std::make_unique<TurnTaker>(client, std::move(conversation), limits);
}

}  // namespace adit::api
