#include "config/config_keys.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "config/options.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace adit::config {
namespace {

/// Finding a key's place reads the file again, and nobody reads more warnings than this.
constexpr size_t max_warnings = 20;
constexpr size_t max_listed_keys = 100;

/// A subject on which a lost key does harm.
struct Risk {
    std::string_view parts;  ///< Any key that holds one of these is about it,
    std::string_view names;  ///< and so is a mistyping of one of these.
    std::string_view mend;
};

constexpr auto risks = std::to_array<Risk>({
    {"ssl tls fingerprint cert secure encrypt", "tls ssl tls-fingerprint",
     R"(TLS is "tls": true, or "tls-fingerprint", in each entry of "pools")"},
    {"wallet address payout account login username", "user wallet address",
     R"(the wallet is "user" in each entry of "pools")"},
    {"token apipass httppass bearer", "access-token token", R"(the API's token is "access-token" in "http")"},
    {"temp tstop tstart heat thermal", "tstop tstart temperature",
     R"(the temperature limits are "tstop", "tstart" and "tstop-memory" at the top of the file)"},
    {"proxy socks", "socks5 proxy", R"(the proxy is "socks5" in each entry of "pools")"},
});

const Risk* risk_of(const JsonPath& path) {
    std::string_view key = path.back();
    const bool is_about_api = lower_case(path.front()) == "http" || lower_case(path.front()) == "api";
    if (is_about_api && mentions(key, {"pass", "auth", "key", "secret", "login", "user"})) key = "token";
    // Such keys stand in for comments.
    if (key.starts_with('_') || key.starts_with('#') || key.starts_with("//") || mentions(key, {"comment"}))
        return nullptr;
    if (mentions(key, {"template", "attempt"})) return nullptr;
    for (const Risk& risk : risks) {
        const auto holds = [&](std::string_view part) { return mentions(key, {part}); };
        if (std::ranges::any_of(split(risk.parts, ' '), holds) || !closest(key, split(risk.names, ' ')).empty())
            return &risk;
    }
    return nullptr;
}

bool says_nothing(const boost::json::value& value) {
    return value.is_null() || value == "";
}

std::string advice_on(std::string_view key, const KeyRecord::Object& object) {
    std::vector<std::string_view> known(object.obeyed.begin(), object.obeyed.end());
    known.insert(known.end(), object.ignored.begin(), object.ignored.end());
    std::string_view near = closest(key, known);
    // "password" for "pass", and "algorithm" for "algo"
    for (const std::string_view name : known)
        if (near.empty() && name.size() > 3 && mentions(key, {name})) near = name;
    if (!near.empty()) return fmt::format("; did you mean \"{}\"?", printable(near));
    const std::string option = "--" + lower_case(key);
    if (!find_option(option) || lessens_safety(option)) return {};
    const bool is_of_pool = std::holds_alternative<SetPool>(find_option(option)->set);
    if (is_of_pool && object.path.empty()) return R"(; it belongs in each entry of "pools")";
    return fmt::format("; give {} on the command line", option);
}

class Accountant {
public:
    explicit Accountant(const JsonText& file) : file_(file) {}

    void look_at(const boost::json::object& members, const KeyRecord::Object& object) {
        for (const auto& [key, value] : members) {
            const std::string name = lower_case(key);
            if (object.obeyed.contains(name)) continue;
            JsonPath path = object.path;
            path.emplace_back(key);
            if (!object.ignored.contains(name))
                on_unknown(path, value, object);
            else if (!says_nothing(value))
                on_ignored(path);
        }
    }

    void on_repeat(const JsonPath& path) {
        if (risk_of(path) || lower_case(path.back()) == "pools" || lower_case(path.back()) == "url")
            throw InputError("{}", file_.remark(path, "this key stands twice in one object; keep one"));
        if (++warnings_ <= max_warnings)
            notes_.push_back(file_.remark(path, "this key stands twice in one object, and only one counts"));
    }

    std::vector<std::string> notes() && {
        if (warnings_ > max_warnings)
            notes_.push_back(
                fmt::format("{}: {} more keys are unknown or repeated", file_.name(), warnings_ - max_warnings));
        if (!ignored_.empty())
            notes_.push_back(
                fmt::format("{}: these keys have no effect in adit: {}", file_.name(), fmt::join(ignored_, ", ")));
        return std::move(notes_);
    }

private:
    void on_unknown(const JsonPath& path, const boost::json::value& value, const KeyRecord::Object& object) {
        if (const Risk* risk = says_nothing(value) || value == false ? nullptr : risk_of(path))
            throw InputError("{}", file_.remark(path, fmt::format("unknown key; {}", risk->mend)));
        if (++warnings_ <= max_warnings)
            notes_.push_back(file_.remark(path, "unknown key, which is ignored" + advice_on(path.back(), object)));
    }

    /// The same key in each pool or card is listed once.
    void on_ignored(JsonPath path) {
        std::erase_if(
            path, [](const std::string& step) { return step.find_first_not_of("0123456789") == std::string::npos; });
        if (ignored_.size() < max_listed_keys) ignored_.insert(printable(fmt::format("{}", fmt::join(path, "."))));
    }

    const JsonText& file_;
    std::set<std::string> ignored_;
    std::vector<std::string> notes_;
    size_t warnings_ = 0;
};

}  // namespace

std::vector<std::string> account_for_keys(const JsonText& file, const KeyRecord& record) {
    std::map<JsonPath, const decltype(record.objects)::value_type*> by_path;
    for (const auto& entry : record.objects) by_path[entry.second.path] = &entry;
    Accountant accountant(file);
    file.for_each_repeated_key([&](const JsonPath& path) {
        if (by_path.contains({path.begin(), path.end() - 1})) accountant.on_repeat(path);
    });
    for (const auto& [path, entry] : by_path) accountant.look_at(*entry->first, entry->second);
    return std::move(accountant).notes();
}

}  // namespace adit::config
