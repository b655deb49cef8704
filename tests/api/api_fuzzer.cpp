// Says anything to both of the rig's ports. Without the secret it must get no figure, and pause nothing.

#include "api/services.hpp"
#include "support/fuzzing.hpp"

namespace adit::api {
namespace {

constexpr std::string_view private_name = "the-private-rig";

void fuzz_conversation(Conversation& conversation, std::string_view input, bool may_read) {
    for (const std::string_view piece : {input.substr(0, input.size() / 3), input.substr(input.size() / 3)}) {
        conversation.hear(piece);
        while (const std::optional<Reply> reply = conversation.next_reply()) {
            test::require(!reply->bytes.empty());
            test::require(may_read || reply->bytes.find(private_name) == std::string::npos);
            if (reply->is_last) return;
        }
    }
}

void fuzz_ports(std::string_view input, const std::string& secret) {
    // The seeds hold the first secret, and no input finds the last.
    const bool may_control = secret == "sesame";
    RigView view{.set_paused = [&](bool, std::optional<size_t>) { test::require(may_control); }, .machine_name = "rig"};
    view.snapshot.worker = view.snapshot.version = private_name;
    view.snapshot.pool_urls = {std::string(private_name)};
    view.snapshot.devices.emplace_back();
    const Access access{net::Address{"127.0.0.1", 80}, secret, true};
    for (const auto converse : {http_conversation, rpc_conversation})
        fuzz_conversation(*converse(access, view), input, may_control || secret.empty());
}

}  // namespace
}  // namespace adit::api

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    for (const char* secret : {"sesame", "", "7c1f0b9e5d2a4c68b3e7"}) adit::api::fuzz_ports({data, size}, secret);
    return 0;
}
