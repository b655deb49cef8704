#include "cli/config_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "cli/json_text.hpp"
#include "cli/options.hpp"
#include "cli/values.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::cli {
namespace {

/// A value of the file, which knows its place. One that is null counts as absent, as it does for XMRig.
class Node {
public:
    explicit Node(const JsonText& file) : file_(&file), value_(&file.root()) {}

    explicit operator bool() const { return value_ != nullptr && !value_->is_null(); }
    bool is_object() const { return *this && value_->is_object(); }
    bool is_array() const { return *this && value_->is_array(); }
    bool is_string() const { return *this && value_->is_string(); }
    bool is_bool() const { return *this && value_->is_bool(); }

    /// The member of that name, in any letter case.
    Node operator[](std::string_view key) const {
        if (!*this) return *this;
        if (!is_object()) fail("expected an object in { }");
        for (const auto& [name, value] : value_->get_object())
            if (name.size() == key.size() && lower_case(name) == key) return child(std::string(name), &value);
        return child(std::string(key), nullptr);
    }

    size_t size() const {
        if (*this && !is_array()) fail("expected a list in [ ]");
        return *this ? value_->get_array().size() : 0;
    }

    Node at(size_t index) const { return child(std::to_string(index), &value_->get_array()[index]); }

    bool flag(bool if_absent) const {
        if (*this && !is_bool()) fail("expected true or false");
        return *this ? value_->get_bool() : if_absent;
    }

    /// Empty if absent.
    std::string text() const {
        const std::optional<std::string> text = *this ? scalar_text(*value_) : "";
        if (!text) fail("expected a number, or text in quotes");
        return *text;
    }

    /// Gives an InputError from `action` this value's place.
    template <class Action>
    auto blamed(const Action& action) const {
        try {
            return action();
        } catch (const InputError& error) {
            fail(error.what());
        }
    }

    [[noreturn]] void fail(std::string_view cause) const {
        std::string name;
        for (const std::string& step : path_) name += (name.empty() ? "" : ".") + printable(step);
        throw InputError("{}: {}{}", file_->place_of(path_), name.empty() ? "" : name + ": ", cause);
    }

private:
    Node child(std::string step, const boost::json::value* value) const {
        Node node = *this;
        node.value_ = value;
        node.path_.push_back(std::move(step));
        return node;
    }

    const JsonText* file_;
    const boost::json::value* value_;
    JsonPath path_;
};

/// A key that says what one of adit's options does. For an option without a value, the key is true or false.
struct Key {
    std::string_view name;
    std::string_view option;
};

constexpr auto pool_keys = std::to_array<Key>({
    {"url", "--url"},
    {"user", "--user"},
    {"pass", "--pass"},
    {"rig-id", "--worker"},
    {"nicehash", "--nicehash"},
    {"tls", "--tls"},
    {"tls-fingerprint", "--tls-fingerprint"},
    {"daemon", "--daemon"},
    {"daemon-poll-interval", "--poll-ms"},
    {"daemon-job-timeout", "--template-ms"},
});

constexpr auto general_keys = std::to_array<Key>({
    {"retries", "--retries"},
    {"retry-pause", "--retry-pause"},
    {"print-time", "--status-interval"},
    {"log-file", "--log-file"},
    {"user-agent", "--user-agent"},
    {"dry-run", "--dry-run"},
});

constexpr auto http_keys =
    std::to_array<Key>({{"host", "--http-host"}, {"port", "--http-port"}, {"access-token", "--http-access-token"}});

constexpr auto cuda_keys = std::to_array<Key>(
    {{"blocks", "--blocks"}, {"threads", "--block-threads"}, {"bfactor", "--bfactor"}, {"bsleep", "--bsleep"}});

/// Far above the pools and cards of any rig.
constexpr size_t max_list_entries = 256;

class ConfigReader {
public:
    explicit ConfigReader(Settings& settings) : settings_(settings) {}

    void read(const Node& root, ConfigParts parts) {
        if (!root.is_object()) root.fail("expected an object in { }");
        if (parts.pools) read_pools(root);
        set_all(root, general_keys);
        if (!root["colors"].flag(true)) settings_.colour = false;
        if (is_on(root["verbose"])) settings_.verbose = true;
        if (root["background"].flag(false)) root["background"].fail("adit does not hide itself; set this to false");
        if (root["http"]["enabled"].flag(false)) {
            set_all(root["http"], http_keys);
            settings_.monitoring.http_is_restricted = root["http"]["restricted"].flag(true);
        }
        set(root["api"]["worker-id"], "--api-worker-id");
        read_backends(root);
    }

private:
    /// For a key that may be a boolean or a number.
    static bool is_on(const Node& node) { return node.is_bool() ? node.flag(false) : node && node.text() != "0"; }

    static size_t bounded_size(const Node& list) {
        if (list.size() > max_list_entries) list.fail(fmt::format("more than {} entries", max_list_entries));
        return list.size();
    }

    void set_to(const std::string& value, const Node& node, std::string_view option, const GpuScope& scope = {}) {
        node.blamed([&] { apply({.option = find_option(option), .value = value, .scope = scope}, settings_, pool_); });
    }

    void set(const Node& node, std::string_view option, const GpuScope& scope = {}) {
        if (find_option(option)->value.empty()) {
            if (node.flag(false)) set_to("", node, option);
        } else if (const std::string text = node.text(); !text.empty()) {
            set_to(text, node, option, scope);
        }
    }

    void set_all(const Node& object, std::span<const Key> keys, const GpuScope& scope = {}) {
        for (const Key& key : keys) set(object[key.name], key.option, scope);
    }

    void read_pools(const Node& root) {
        const Node pools = root["pools"];
        for (size_t i = 0; i < bounded_size(pools); ++i)
            if (pools.at(i)["enabled"].flag(true)) read_pool(pools.at(i), root);
        if (settings_.client.pools.empty())
            (pools ? pools : root).fail("no pool is enabled; add one to the list \"pools\", or give -o");
        if (!settings_.algorithm) settings_.algorithm = settings_.client.pools.front().algorithm;
    }

    void read_pool(const Node& entry, const Node& root) {
        pool_ = {};
        if (entry["url"].text().empty()) entry.fail("this pool has no \"url\"");
        set_all(entry, pool_keys);
        if (!settings_.algorithm) read_algorithm(entry, root);
        if (const Node keep_alive = entry["keepalive"]; is_on(keep_alive))
            set_to(keep_alive.is_bool() ? "60" : keep_alive.text(), keep_alive, "--keepalive-interval");
        // A bare port is one on this machine.
        if (const std::string proxy = entry["socks5"].text(); !proxy.empty())
            set_to(entry["socks5"].is_string() ? proxy : "127.0.0.1:" + proxy, entry["socks5"], "--proxy");
        if (!entry["self-select"].text().empty())
            entry["self-select"].fail("adit cannot choose its own block templates on a pool; set this to null");
        settings_.client.pools.push_back(pool_);
    }

    /// XMRig 2 and 3 kept the algorithm at the top of the file.
    void read_algorithm(const Node& entry, const Node& root) {
        set(entry["algo"], "--algo");
        if (!pool_.algorithm) set(entry["coin"], "--coin");
        if (!pool_.algorithm) set(root["algo"], "--algo");
    }

    /// Nothing where the file does not mention the back end.
    static std::optional<bool> is_enabled(const Node& section, bool by_default) {
        if (!section) return std::nullopt;
        return section.is_bool() ? section.flag(false) : section["enabled"].flag(by_default);
    }

    void read_backends(const Node& root) {
        const auto cpu = is_enabled(root["cpu"], true);
        const auto cuda = is_enabled(root["cuda"], false);
        const auto opencl = is_enabled(root["opencl"], false);
        DeviceChoice& choice = settings_.devices;
        choice.cuda = cuda == true;
        choice.opencl = opencl == true;
        choice.cpu = cpu.value_or((cuda || opencl) && !choice.cuda && !choice.opencl);
        choice.no_cpu = cpu == false;
        if (choice.cpu) read_cpu_threads(profile_in(root["cpu"]));
        if (choice.cuda) choice.cuda_numbers = read_cards(profile_in(root["cuda"]), Backend::cuda);
        if (choice.opencl) choice.opencl_numbers = read_cards(profile_in(root["opencl"]), Backend::opencl);
    }

    /// The section's entry for the algorithm, for its family or for "*". A name in place of a list refers to another.
    std::optional<Node> profile_in(const Node& section) const {
        if (!section.is_object()) return std::nullopt;
        const std::string_view name = settings_.algorithm ? settings_.algorithm->name() : "*";
        for (const std::string_view key : {name, name.substr(0, name.find('/')), std::string_view("*")}) {
            Node profile = section[key].is_string() ? section[lower_case(section[key].text())] : section[key];
            if (profile.is_array() || profile.is_object()) return profile;
        }
        return std::nullopt;
    }

    void read_cpu_threads(const std::optional<Node>& profile) {
        if (!profile) return;
        if (profile->is_object())
            set((*profile)["threads"], "--threads");
        else if (profile->size() > 0)
            set_to(std::to_string(profile->size()), *profile, "--threads");
    }

    /// Sets the launch shapes, and gives the numbers of the cards.
    std::vector<size_t> read_cards(const std::optional<Node>& profile, Backend backend) {
        std::vector<size_t> numbers;
        for (size_t i = 0; profile && i < bounded_size(*profile); ++i) {
            const Node card = profile->at(i);
            const std::string index = card["index"].text();
            numbers.push_back(index.empty() ? 0 : card["index"].blamed([&] { return parse_u32(index); }));
            const GpuScope scope{.backend = backend, .number = numbers.back()};
            if (backend == Backend::cuda)
                set_all(card, cuda_keys, scope);
            else
                read_opencl_shape(card, scope);
        }
        return numbers;
    }

    /// Each of XMRig's host threads keeps `intensity` hashes in flight.
    void read_opencl_shape(const Node& card, const GpuScope& scope) {
        const std::string intensity = card["intensity"].text();
        if (intensity.empty()) return;
        const u64 hashes = card["intensity"].blamed([&] { return parse_u32(intensity, 1); });
        const bool is_cryptonight = !settings_.algorithm || settings_.algorithm->family() == Family::cryptonight;
        const size_t threads = is_cryptonight && card["threads"].is_array() ? card["threads"].size() : 1;
        set_to(std::to_string(hashes * std::max<size_t>(threads, 1)), card["intensity"], "--batch", scope);
    }

    Settings& settings_;
    pool::PoolSettings pool_;  ///< The one being read.
};

}  // namespace

void read_config(std::string_view text, std::string_view name, Settings& settings, ConfigParts parts) {
    const JsonText file(text, name);
    ConfigReader(settings).read(Node(file), parts);
}

void read_config_file(const std::filesystem::path& path, Settings& settings, ConfigParts parts) {
    std::string text(max_config_bytes + 1, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(text.data(), std::ssize(text));
    if (!file.is_open() || file.bad())
        throw InputError("cannot read {}: {}", quote(path.string()), std::generic_category().message(errno));
    text.resize(file.gcount());
    if (text.size() > max_config_bytes)
        throw InputError("{} is larger than {}, the limit for a configuration file", quote(path.string()),
                         format_size(max_config_bytes));
    read_config(text, path.string(), settings, parts);
}

}  // namespace adit::cli
