#include "config/config_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "config/config_keys.hpp"
#include "config/options.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace adit::config {
namespace {

/// A key of XMRig's that says what one of adit's options does.
struct Key {
    std::string_view name;
    std::string_view option;
};

constexpr auto pool_keys = std::to_array<Key>(
    {{"rig-id", "--worker"}, {"daemon-poll-interval", "--poll-ms"}, {"daemon-job-timeout", "--template-ms"}});

/// Every other option of mining is a key of the same name. These have one that is read in a way of its own, or none:
/// a file from somebody else must run no program and read no further file.
constexpr std::string_view options_without_plain_key =
    "--algo --coin --pool --port --cuda --opencl --cpu --threads --verbose --config --options-file --reboot-program "
    "--help --version";

constexpr auto cuda_keys = std::to_array<Key>(
    {{"blocks", "--blocks"}, {"threads", "--block-threads"}, {"bfactor", "--bfactor"}, {"bsleep", "--bsleep"}});

/// The keys that XMRig has had since version 2, and that mean nothing to adit.
namespace xmrig_only {

constexpr std::string_view top =
    "asm autosave av benchmark cpu-affinity cpu-priority dmi dns donate-level donate-over-proxy health-print-time "
    "huge-pages hw-aes max-cpu-usage pause-on-active pause-on-battery randomx safe syslog title version watch "
    "cache opencl-platform opencl-loader cuda-bfactor cuda-bsleep cuda-max-threads";
constexpr std::string_view pool = "daemon-zmq-port sni spend-secret-key submit-to-origin";
constexpr std::string_view api = "id ipv6";
constexpr std::string_view cpu =
    "argon2-impl asm astrobwt-avx2 astrobwt-max-size huge-pages huge-pages-jit hw-aes max-threads-hint memory-pool "
    "priority yield";
constexpr std::string_view gpu = "adl cache loader nvml platform";
constexpr std::string_view cpu_profile = "affinity intensity";
constexpr std::string_view card = "affinity bfactor dataset_host gcn_asm strided_index threads unroll worksize";

}  // namespace xmrig_only

class ConfigReader {
public:
    explicit ConfigReader(Settings& settings) : settings_(settings) {}

    void read(const Node& root, ConfigParts parts) {
        if (!root.is_object()) root.fail("expected an object in { }");
        root.ignore(xmrig_only::top);
        if (parts.pools)
            read_pools(root);
        else
            root.ignore("pools algo variant");
        read_monitoring(root);
        read_backends(root);
        set_options(root, false);
        set(root["print-time"], "--status-interval");
        if (settings_.log_file.find_first_of("\b\f\n\r\t") != std::string::npos)
            root["log-file"].fail("a backslash in text must be doubled");
        if (!root["colors"].flag(true)) settings_.colour = false;
        if (is_on(root["verbose"])) settings_.verbose = true;
        if (root["background"].flag(false)) root["background"].fail("adit does not hide itself; set this to false");
    }

private:
    /// For a key that may be a boolean or a number.
    static bool is_on(const Node& node) { return node.is_bool() ? node.flag(false) : node && node.text() != "0"; }

    void set_to(const std::string& value, const Node& node, std::string_view option, const GpuScope& scope = {}) {
        node.blamed([&] { apply({.option = find_option(option), .value = value, .scope = scope}, settings_, pool_); });
    }

    void set(const Node& node, std::string_view option, const GpuScope& scope = {}) {
        const Option& row = *find_option(option);
        const bool takes_list = std::holds_alternative<SetGpu>(row.set) || row.value == "LIST";
        if (row.value.empty()) {
            if (node.flag(false)) set_to("", node, option);
        } else if (const std::string text = takes_list ? list_text(node) : node.text(); !text.empty()) {
            set_to(text, node, option, scope);
        }
    }

    /// As on the command line, with auto for a null in the list.
    static std::string list_text(const Node& node) {
        if (node.is_bool()) return node.flag(false) ? "on" : "off";
        if (!node.is_array()) return node.text();
        std::string text;
        for (size_t i = 0; i < node.size(); ++i)
            text += (i > 0 ? "," : "") + (node.at(i) ? list_text(node.at(i)) : "auto");
        return text;
    }

    /// The keys that are named after adit's options: those about a pool, or all others.
    void set_options(const Node& object, bool of_pool) {
        const std::vector<std::string_view> others = split(options_without_plain_key, ' ');
        for (const Option& option : options())
            if ((option.commands & set_of(Command::mine)) != 0 && std::ranges::count(others, option.name) == 0 &&
                std::holds_alternative<SetPool>(option.set) == of_pool)
                set(object[option.name.substr(2)], option.name);
    }

    void set_all(const Node& object, std::span<const Key> keys, const GpuScope& scope = {}) {
        for (const Key& key : keys) set(object[key.name], key.option, scope);
    }

    /// XMRig 2 kept the HTTP port's keys in `api`. A token also guards a port that the command line opens.
    void read_monitoring(const Node& root) {
        const Node api = root["api"];
        const Node http = root["http"];
        api.ignore(xmrig_only::api);
        api.ignore("restricted");
        http.ignore("host port restricted");
        set(api["worker-id"], "--api-worker-id");
        for (const Node& section : {api, http}) set(section["access-token"], "--http-access-token");

        const bool is_enabled = http["enabled"].flag(false);
        if (is_on(api["port"]) || is_enabled) {
            const Node& section = is_enabled ? http : api;
            set(section["host"], "--http-host");
            set(section["port"], "--http-port");
            settings_.monitoring.http_is_restricted = section["restricted"].flag(true);
        }
        const Node tls = root["tls"];
        if (tls.is_object() ? is_enabled && tls["enabled"].flag(false) : tls.flag(false))
            tls.fail(
                R"(here it is for the HTTP API, which adit serves in clear text only; a pool's TLS is "tls": true )"
                R"(in its entry of "pools")");
        tls.ignore("enabled cert cert_key ciphers ciphersuites dhparam gen protocols");
    }

    void read_pools(const Node& root) {
        const Node pools = root["pools"];
        root.ignore("algo variant");
        for (size_t i = 0; i < pools.size(); ++i)
            if (pools.at(i).peek("enabled").flag(true)) read_pool(pools.at(i), root);
        if (settings_.client.pools.empty())
            (pools ? pools : root)
                .fail_without("pools", R"(no pool is enabled; give -o, or add one to the list "pools")");
        if (!settings_.algorithm) settings_.algorithm = settings_.client.pools.front().algorithm;
    }

    void read_pool(const Node& entry, const Node& root) {
        pool_ = {};
        entry.obey("enabled");
        if (entry["url"].text().empty()) entry.fail_without("url", R"(this pool has no "url")");
        entry.ignore(xmrig_only::pool);
        entry.ignore("algo coin variant");
        set_options(entry, true);
        set_all(entry, pool_keys);
        if (!settings_.algorithm) read_algorithm(entry, root);
        if (const Node keep_alive = entry["keepalive"]; is_on(keep_alive))
            set_to(keep_alive.is_bool() ? "60" : keep_alive.text(), keep_alive, "--keepalive-interval");
        // A bare port is one on this machine.
        if (const std::string proxy = entry["socks5"].text(); !proxy.empty())
            set_to(entry["socks5"].is_string() ? proxy : "127.0.0.1:" + proxy, entry["socks5"], "--proxy");
        if (!entry["self-select"].text().empty())
            entry["self-select"].fail("adit cannot choose its own block templates on a pool; set this to null");
        // A file from somebody else must not send this machine's cookie away.
        if (!pool_.rpc_cookie.empty() && (!pool_.address.is_loopback() || pool_.proxy))
            entry["rpc-cookie"].fail(
                "here a cookie is only for a node on this machine; for another, give --rpc-cookie");
        settings_.client.pools.push_back(pool_);
    }

    /// XMRig 2 and 3 kept the algorithm at the top of the file, and its variant apart.
    void read_algorithm(const Node& entry, const Node& root) {
        Node name = entry["algo"];
        if (name.text().empty()) set(entry["coin"], "--coin");
        if (pool_.algorithm) return;
        if (name.text().empty()) name = root["algo"];
        const Node variant = entry["variant"].text().empty() ? root["variant"] : entry["variant"];
        const std::string member = lower_case(variant.text());
        if (member.empty() || member == "-1" || member == "auto") {
            set(name, "--algo");
            return;
        }
        pool_.algorithm = variant.blamed([&] {
            const std::string family = name.text().empty() ? "cn" : name.text();
            AlgorithmChoice choice = pool_algorithm(family, member);
            // A whole name leaves the variant nothing to choose, so the two must agree.
            if (!choice.fixed() || choice != pool_algorithm(choice.name().substr(0, choice.name().find('/')), member))
                throw InputError("the algorithm {} has no variant {}; keep one of the two", quote(family),
                                 quote(member));
            return choice;
        });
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
        miner::DeviceChoice& choice = settings_.devices;
        choice.cuda = cuda == true;
        choice.opencl = opencl == true;
        choice.cpu = cpu.value_or((cuda || opencl) && !choice.cuda && !choice.opencl);
        choice.no_cpu = cpu == false;
        root["cpu"].ignore(xmrig_only::cpu);
        ignore_profiles(root["cpu"]);
        if (choice.cpu) read_cpu_threads(profile_in(root["cpu"]));
        read_old_threads(root);
        choice.cuda_numbers = read_gpu_section(root["cuda"], Backend::cuda, choice.cuda);
        choice.opencl_numbers = read_gpu_section(root["opencl"], Backend::opencl, choice.opencl);
    }

    /// XMRig 2 had the CPU's threads at the top. Its GPU miners had their cards there, in units of their own.
    void read_old_threads(const Node& root) {
        root.ignore("threads");
        if (settings_.cpu.threads || !root.peek("threads").is_number()) return;
        set(root["threads"], "--threads");
    }

    /// Gives the numbers of the cards.
    std::vector<CardName> read_gpu_section(const Node& section, Backend backend, bool is_used) {
        section.ignore(xmrig_only::gpu);
        section.ignore("devices-hint bfactor-hint bsleep-hint");
        ignore_profiles(section);
        if (!is_used || !section.is_object()) return {};
        set(section["bfactor-hint"], "--bfactor", {.backend = backend});
        set(section["bsleep-hint"], "--bsleep", {.backend = backend});
        std::vector<CardName> numbers = read_cards(profile_in(section), backend);
        if (!numbers.empty()) return numbers;
        const Node hint = section["devices-hint"];
        return hint.text().empty() ? numbers : hint.blamed([&] { return parse_card_names(hint.text()); });
    }

    /// Any list or object may be a profile, since another can refer to it by name.
    static void ignore_profiles(const Node& section) {
        section.ignore_if([](const std::string& key, const boost::json::value& value) {
            return key == "*" || value.is_structured() ||
                   ((value.is_bool() || value.is_string()) && is_algorithm_name(key));
        });
    }

    /// The section's entry for the algorithm, for its family or for "*". A name in place of a list refers to another.
    std::optional<Node> profile_in(const Node& section) const {
        if (!section.is_object()) return std::nullopt;
        const std::string_view name = settings_.algorithm ? settings_.algorithm->name() : "*";
        for (const std::string_view key : {name, name.substr(0, name.find('/')), std::string_view("*")}) {
            const std::string listed =
                section.peek(key).is_string() ? lower_case(section[key].text()) : std::string(key);
            if (section.peek(listed).is_array() || section.peek(listed).is_object()) return section[listed];
        }
        return std::nullopt;
    }

    void read_cpu_threads(const std::optional<Node>& profile) {
        if (!profile) return;
        profile->ignore(xmrig_only::cpu_profile);
        if (profile->is_object())
            set((*profile)["threads"], "--threads");
        else if (profile->size() > 0)
            set_to(std::to_string(profile->size()), *profile, "--threads");
    }

    /// Sets the launch shapes, and gives the numbers of the cards.
    std::vector<CardName> read_cards(const std::optional<Node>& profile, Backend backend) {
        std::vector<CardName> numbers;
        for (size_t i = 0; profile && i < profile->size(); ++i) {
            const Node card = profile->at(i);
            card.ignore(xmrig_only::card);
            const std::string index = card["index"].text();
            numbers.push_back(card["index"].blamed([&] { return parse_card_name(index.empty() ? "0" : index); }));
            const GpuScope scope{.backend = backend, .card = numbers.back()};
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
        const bool has_scratchpads = !settings_.algorithm || !settings_.algorithm->candidates().front()->has_table();
        const size_t threads = has_scratchpads && card["threads"].is_array() ? card["threads"].size() : 1;
        set_to(std::to_string(hashes * std::max<size_t>(threads, 1)), card["intensity"], "--batch", scope);
    }

    Settings& settings_;
    pool::PoolSettings pool_;  ///< The one being read.
};

}  // namespace

void read_config(std::string_view text, std::string_view name, Settings& settings, ConfigParts parts) {
    const JsonText file(text, name);
    KeyRecord record;
    ConfigReader(settings).read(Node(file, record), parts);
    std::ranges::move(account_for_keys(file, record), std::back_inserter(settings.notes));
}

const std::string& read_into(Origin& origin, const std::filesystem::path& path) {
    std::string text(max_config_bytes + 1, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(text.data(), std::ssize(text));
    if (!file.is_open() || file.bad())
        throw InputError("cannot read {}: {}", quote(path.string()), std::generic_category().message(errno));
    text.resize(file.gcount());
    if (text.size() > max_config_bytes)
        throw InputError("{} is larger than {}, the limit for a configuration file", quote(path.string()),
                         format_size(max_config_bytes));
    text.shrink_to_fit();
    return origin.files[path] = std::move(text);
}

}  // namespace adit::config
