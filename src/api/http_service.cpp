#include "api/dashboard.hpp"
#include "api/http_site.hpp"
#include "api/metrics.hpp"
#include "api/services.hpp"
#include "api/xmrig.hpp"
#include "net/json_rpc.hpp"

namespace adit::api {
namespace {

Response read_from_rig(const Access& access, const RigView& view, std::string_view path) {
    const Snapshot& snapshot = view.snapshot;
    const bool is_restricted = !access.allows_control();
    if (path == "/metrics") return Response::metrics(metrics_text(snapshot));
    if (path == "/1/summary" || path == "/api.json")
        return Response::document(xmrig_summary(snapshot, 1, is_restricted));
    if (path == "/2/summary") return Response::document(xmrig_summary(snapshot, 2, is_restricted));
    if (path == "/2/backends") return Response::document(xmrig_backends(snapshot));
    if (path == "/1/config" || path == "/2/config")
        return Response::refusal(forbidden, "The configuration holds passwords");
    if (path == "/status") return Response::document(status_document(snapshot, !is_restricted));
    if (constexpr std::string_view folder = "/history/"; path.starts_with(folder))
        if (const History::Span* span = view.history.find(path.substr(folder.size())))
            return Response::document(history_document(*span));
    return Response::refusal(not_found, "Not Found");
}

json::object call_rig(const RigView& view, net::Field request) {
    const json::value& id = request["id"].value();
    const std::string_view method = request["method"].text();
    if (method != "pause" && method != "resume") return net::rpc_error(id, net::rpc_no_such_method, "Method not found");
    // A slip in the parameters must not pause the whole rig.
    const net::Field parameters = request["params"];
    const bool is_for_all =
        parameters->is_null() || parameters.value() == json::object() || parameters.value() == json::array();
    const std::optional<u64> number = parameters["device"].number();
    if (!is_for_all && !view.snapshot.has_device(number))
        return net::rpc_error(id, net::rpc_bad_parameters, R"("device" must be the number of a device in /status)");
    view.set_paused(method == "pause", number);
    return net::rpc_result(id, json::object{{"status", "OK"}});
}

}  // namespace

std::unique_ptr<Conversation> http_conversation(const Access& access, const RigView& view) {
    return site_conversation(access, {.front_page = "/index.html",
                                      .machine_name = view.machine_name,
                                      .read = [&](std::string_view path) { return read_from_rig(access, view, path); },
                                      .call = [&](net::Field request) { return call_rig(view, request); }});
}

}  // namespace adit::api
