#include "config/options.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "os/child.hpp"
#include "pool/url.hpp"

namespace adit::config {
namespace {

using Text = std::string_view;
using Pool = pool::PoolSettings;
using Gpu = miner::CardOptions;

constexpr Commands heating = set_of(Command::mine, Command::demo, Command::bench);
constexpr Commands mining = set_of(Command::mine);
constexpr Commands serving = set_of(Command::pool);
constexpr Commands connecting = mining | serving;
constexpr Commands logging = set_of(Command::mine, Command::demo, Command::pool, Command::bench);
constexpr Commands computing =
    set_of(Command::mine, Command::demo, Command::bench, Command::hash, Command::verify, Command::selftest);
constexpr Commands choosing = computing | set_of(Command::devices);
constexpr Commands inventing = set_of(Command::demo, Command::pool, Command::bench);
constexpr Commands every_command = ~Commands{0};

constexpr double year_seconds = 365 * 86'400;

Seconds parse_seconds(Text text, double least = 0) {
    return Seconds(parse_real(text, least, year_seconds));
}

pool::Duration parse_duration(Text text, double least_seconds = 0) {
    return std::chrono::round<pool::Duration>(parse_seconds(text, least_seconds));
}

/// Zero, or long enough to leave time for other things.
Seconds parse_interval(Text text) {
    return parse_seconds(text, parse_seconds(text).count() > 0 ? 0.01 : 0);
}

/// A variable that is not set must not switch a protection off.
Text not_empty(Text text) {
    if (text.empty()) throw InputError("it must not be empty");
    return text;
}

/// `[HOST:]PORT`, where a minus before the port means read-only.
void set_api_address(Settings& settings, Text text) {
    const size_t port_start = text.rfind(':') + 1;
    std::string address(text);
    settings.monitoring.api_is_read_only = text.substr(port_start).starts_with('-');
    if (settings.monitoring.api_is_read_only) address.erase(port_start, 1);
    settings.monitoring.api = net::parse_address(port_start == 0 ? "127.0.0.1:" + address : address);
    if (settings.monitoring.api->port == 0) settings.monitoring.api.reset();
}

/// To XMRig a coin means its present algorithm, whereas `-a monero` follows the block versions of an old chain.
void set_coin(Pool& pool, Text text) {
    const std::string coin = lower_case(trimmed(text));
    if (coin == "monero" || coin == "xmr")
        throw InputError(
            "Monero uses RandomX, which adit does not support; for a chain from before that, use -a monero");
    pool.algorithm = AlgorithmChoice::parse(coin);
}

void set_pool_url(Pool& pool, Text url) {
    pool::apply_url(url, pool);
}

void set_proxy(Pool& pool, Text text) {
    pool.refuses_proxy = lower_case(trimmed(text)) == "none";
    pool.proxy = pool.refuses_proxy ? std::nullopt : std::optional(pool::parse_proxy(text));
    pool.proxy_login = pool::parse_proxy_login(text);
}

void set_rpc_login(Pool& pool, Text text) {
    const size_t colon = text.find(':');
    if (colon == Text::npos) throw InputError("expected a user and a password with a colon between them");
    pool.rpc_login = net::Login{std::string(text.substr(0, colon)), std::string(text.substr(colon + 1))};
}

void set_response_timeout(Settings& settings, Text text) {
    pool::Timeouts& timeouts = settings.client.timeouts;
    timeouts.probe = timeouts.response = parse_duration(text, 0.1);
    timeouts.connect = std::max(pool::Timeouts().connect, timeouts.response);
}

/// A slip must show now, and not on the night when the program is needed.
void set_reboot_program(Settings& settings, Text path) {
    if (!os::is_program(path))
        throw InputError("expected the path of a program that this user may run, with no arguments, not {}",
                         quote(path));
    settings.reboot_program = path;
}

void set_dialect(Pool& pool, Text text) {
    using enum pool::Protocol;
    const std::map<std::string, pool::Protocol> dialects{{"ethproxy", eth_proxy},
                                                         {"stratum", stratum},
                                                         {"ethereumstratum1", ethereum_stratum1},
                                                         {"ethereumstratum2", ethereum_stratum2}};
    const auto dialect = dialects.find(folded(text));
    if (dialect == dialects.end())
        throw InputError("expected eth-proxy, stratum, ethereum-stratum-1 or ethereum-stratum-2, not {}", quote(text));
    if (!uses_http(pool.protocol)) pool.protocol = dialect->second;
}

void set_status_interval(Settings& settings, Text text) {
    settings.status_interval = parse_seconds(text);
    if (!settings.names_table_interval) settings.table_interval = settings.status_interval;
}

/// The driver has the last word on the range. A 0 leaves the card alone, as it does for other miners.
template <sensors::Setting setting>
void set_level(Gpu& card, Text text) {
    text = trimmed(text);
    const bool is_percent = text.ends_with('%') && setting <= sensors::Setting::power_limit;
    const double value = parse_u32(text.substr(0, text.size() - (is_percent ? 1 : 0)), 0, 100'000);
    card.wishes[setting] = {value, is_percent && setting == sensors::Setting::power_limit};
    if (value == 0) card.wishes.erase(setting);
}

template <sensors::Setting setting>
void set_offset(Gpu& card, Text text) {
    text = trimmed(text);
    card.wishes[setting] = {parse_real(text.substr(text.starts_with('+') ? 1 : 0), -100'000, 100'000)};
}

constexpr Help rare(Text text) {
    return {text, true};
}

// clang-format off
const auto option_rows = std::to_array<Option>({
    {"--algo", "-a", "NAME", computing | logging, "The algorithm or the coin; `adit algorithms` lists them",
     +[](Pool& p, Text v) { p.algorithm = AlgorithmChoice::parse(trimmed(v)); }},
    {"--coin", "", "NAME", computing | logging, rare("The coin's name or ticker; like --algo, but Monero is refused"),
     set_coin},
    {"--url", "-o", "URL", mining, "A pool, as [scheme://]host:port; repeat it for backups", set_pool_url},
    {"--pool", "-P", "URL", mining, "The same with its login, as scheme://user.worker:password@host:port", set_pool_url},
    {"--port", "", "PORT", mining, rare("The pool's port, in place of the URL's"),
     +[](Pool& p, Text v) { p.address.port = static_cast<u16>(parse_u32(v, 1, 65'535)); }},
    {"--dialect", "", "NAME", mining, rare("Try this of Ethash's dialects first, whatever the URL's scheme says"),
     set_dialect},
    {"--user", "-u", "USER", connecting, "The wallet or account", +[](Pool& p, Text v) { p.user = trimmed(v); }},
    {"--pass", "-p", "PASS", connecting, "The password (x)", +[](Pool& p, Text v) { p.password = v; }},
    {"--worker", "", "NAME", mining, "This rig's name",
     +[](Pool& p, Text v) { p.worker = trimmed(v); p.worker_came_with_user = false; }},
    {"--tls", "", "", mining, "Use TLS, and verify the certificate", +[](Pool& p, Text) { p.tls.enabled = true; }},
    {"--tls-off", "", "", mining, rare("Do not take on the TLS of the pool whose login this backup shares"),
     +[](Pool& p, Text) { p.names_scheme = true; }},
    {"--tls-fingerprint", "", "HEX", connecting, "Use TLS, and accept only this certificate",
     +[](Pool& p, Text v) { p.tls.pin = net::parse_fingerprint(v); p.tls.enabled = true; }},
    {"--tls-ca", "", "FILE", connecting, rare("Use TLS, and trust the certificate authorities in this file"),
     +[](Pool& p, Text v) { p.tls.ca_file = v; p.tls.enabled = true; }},
    {"--tls-no-verify", "", "", connecting, rare("Accept any certificate, which lets others pose as the pool"),
     +[](Pool& p, Text) { p.tls.verify = false; }},
    {"--tls-no-sni", "", "", connecting, rare("Do not send the pool's name in the TLS handshake"),
     +[](Pool& p, Text) { p.tls.sni = false; }},
    {"--proxy", "-x", "URL", connecting, "Connect through this SOCKS5 proxy, as [user:password@]host:port", set_proxy},
    {"--daemon", "", "", mining, "The URL is your own node: mine solo",
     +[](Pool& p, Text) { p.protocol = pool::Protocol::daemon; }},
    {"--rpc-login", "", "USER:PASS", connecting, rare("Your node's RPC login, in place of the one in its URL"), set_rpc_login},
    {"--rpc-cookie", "", "FILE", connecting, rare("Read your node's RPC login from its .cookie file"),
     +[](Pool& p, Text v) { p.rpc_cookie = v; }},
    {"--nicehash", "", "", mining, rare("Leave the top byte of a CryptoNote nonce to the pool"),
     +[](Pool& p, Text) { p.nicehash = true; }},
    {"--keepalive-interval", "", "S", mining, rare("Send CryptoNote keep-alives even if the pool does not offer them"),
     +[](Pool& p, Text v) { p.keep_alive = parse_duration(v, 1); }},
    {"--no-extranonce", "", "", mining, rare("Do not send mining.extranonce.subscribe"),
     +[](Pool& p, Text) { p.subscribe_to_extranonce = false; }, true},
    {"--report-hashrate", "", "", mining, rare("Tell the pool the rate, where its dialect allows"),
     +[](Pool& p, Text) { p.report_hashrate = true; }, true},
    {"--poll-ms", "", "MS", connecting, rare("How often to ask a node for new work"),
     +[](Pool& p, Text v) { p.poll_interval = pool::Duration(parse_u32(v, 1)); }, true},
    {"--template-ms", "", "MS", connecting, rare("How often to fetch a new block template from a CryptoNight node"),
     +[](Pool& p, Text v) { p.template_lifetime = pool::Duration(parse_u32(v, 1)); }, true},
    {"--retries", "", "N", connecting, rare("Leave a pool after this many connections in a row that gave no work"),
     +[](Settings& s, Text v) { s.client.retries = std::max(parse_u32(v), 1U); }},
    {"--retry-pause", "", "S", connecting, rare("How long to wait before connecting again"),
     +[](Settings& s, Text v) { s.client.retry_pause = parse_duration(v); }},
    {"--job-timeout", "", "S", connecting, rare("Leave a pool that gives no fresh work for this long; 0 for never"),
     +[](Settings& s, Text v) { s.client.timeouts.job = parse_duration(v); }},
    {"--response-timeout", "", "S", connecting, rare("How long a pool may take to answer, or go on refusing every share"),
     set_response_timeout},
    {"--return-interval", "", "S", connecting, rare("How often to look at earlier pools while on a backup; 0 for never"),
     +[](Settings& s, Text v) { s.client.return_interval = parse_duration(v); }},
    {"--give-up", "", "", mining, rare("End once the last pool has failed"),
     +[](Settings& s, Text) { s.client.give_up_after_last_pool = true; }},
    {"--follow-redirects", "", "", mining, rare("Let a pool send this rig, with its login, to any host"),
     +[](Settings& s, Text) { s.client.follow_redirects_anywhere = true; }},
    {"--user-agent", "", "TEXT", mining, rare("The name that pools are told, in place of adit/VERSION"),
     +[](Settings& s, Text v) { s.client.agent = v; }},
    // The file is read before any option is applied, so that all others override it.
    {"--config", "-c", "FILE", mining, "Read XMRig's config.json; options override it", +[](Settings&, Text) {}},
    // Its words take its place before any option is read.
    {"--options-file", "", "FILE", connecting, rare("Read options from a file, one to a line"),
     +[](Settings&, Text) {}},
    {"--dry-run", "", "", mining, "Show the pools and devices that would be used, and exit",
     +[](Settings& s, Text) { s.dry_run = true; }},
    {"--exit-on-error", "", "", mining, rare("End at the first error of a device, instead of recovering"),
     +[](Settings& s, Text) { s.exit_on_error = true; }},
    {"--reboot-program", "", "PATH", mining, rare("Run this program when only a reboot can bring a card back"),
     set_reboot_program},

    {"--listen", "", "HOST:PORT", serving, "Where to listen (127.0.0.1:3333); port 0 takes a free one",
     +[](Settings& s, Text v) { s.listen = net::parse_address(v); }},
    {"--node", "", "URL", serving, "Serve the work of your own node, and give it the blocks; repeat it for backups",
     +[](Pool& p, Text v) { set_pool_url(p, v); p.protocol = pool::Protocol::daemon; }},
    {"--share-interval", "", "S", serving, "Give each rig a share this often (10 with a node); 0 for a fixed difficulty",
     +[](Settings& s, Text v) { s.share_interval = parse_interval(v); }},
    {"--rig-password", "", "PASS", serving, "Give work only to rigs that log in with this password",
     +[](Settings& s, Text v) { s.rig_password = not_empty(v); }},
    {"--rig-tls-cert", "", "FILE", serving, "Speak only TLS to the rigs, with this PEM certificate",
     +[](Settings& s, Text v) { s.rig_certificate_file = not_empty(v); }},
    {"--rig-tls-key", "", "FILE", serving, "That certificate's key, if it has a file of its own",
     +[](Settings& s, Text v) { s.rig_key_file = not_empty(v); }},
    {"--height", "", "N", inventing, "The block height, which selects dataset and program (0)",
     +[](Settings& s, Text v) { s.height = parse_u64(v); }},
    {"--difficulty", "", "D", set_of(Command::demo, Command::pool, Command::verify),
     "The hashes that a share takes, as 5000 or 4G",
     +[](Settings& s, Text v) { s.difficulty = parse_count(v); }},
    {"--job-interval", "", "S", inventing, "Issue a clean job this often; 0 for never",
     +[](Settings& s, Text v) { s.job_interval = parse_interval(v); }},
    {"--jobs-per-height", "", "N", inventing, "Raise the height after this many jobs",
     +[](Settings& s, Text v) { s.jobs_per_height = parse_u32(v); }},
    {"--seconds", "", "S", logging, "How long to run", +[](Settings& s, Text v) { s.duration = parse_seconds(v, 0.01); }},
    {"--shares", "", "N", set_of(Command::mine, Command::demo, Command::pool), "End once this many are accepted",
     +[](Settings& s, Text v) { s.shares = parse_u64(v, 1); }},
    {"--warm-up", "", "S", set_of(Command::bench), "The least time to run before measuring (0.5)",
     +[](Settings& s, Text v) { s.warm_up = parse_seconds(v); }},
    {"--json", "", "", set_of(Command::bench, Command::devices, Command::algorithms), "Print the result as JSON",
     +[](Settings& s, Text) { s.json = true; }},
    {"--full", "", "", set_of(Command::selftest), "Also give each device the known answers at their real size",
     +[](Settings& s, Text) { s.full_size = true; }},
    {"--report", "", "", set_of(Command::selftest), "Also measure each device, and print one block for a bug report",
     +[](Settings& s, Text) { s.report = true; }},

    {"--cuda", "", "", choosing, "Use NVIDIA cards through CUDA", +[](Settings& s, Text) { s.devices.cuda = true; }},
    {"--opencl", "", "", choosing, "Use cards through OpenCL", +[](Settings& s, Text) { s.devices.opencl = true; }},
    {"--cpu", "", "", choosing, "Use the CPU", +[](Settings& s, Text) { s.devices.cpu = true; s.devices.no_cpu = false; }},
    {"--threads", "-t", "N", computing | set_of(Command::pool), "The most CPU threads to hash on",
     +[](Settings& s, Text v) { s.cpu.threads = parse_u32(v, 1, 4096); }},
    {"--devices", "-d", "LIST", choosing, "Only these cards, as 0,2 or 01:00.0,0a:00.0; `adit devices` lists them",
     +[](Settings& s, Text v) { s.devices.numbers = parse_card_names(v); }},
    {"--exclude-devices", "", "LIST", choosing, rare("Leave out these cards"),
     +[](Settings& s, Text v) { s.devices.excluded = parse_card_names(v); }},
    {"--cuda-devices", "", "LIST", choosing, rare("Use CUDA on these cards"),
     +[](Settings& s, Text v) { s.devices.cuda_numbers = parse_card_names(v); s.devices.cuda = true; }},
    {"--opencl-devices", "", "LIST", choosing, rare("Use OpenCL on these cards"),
     +[](Settings& s, Text v) { s.devices.opencl_numbers = parse_card_names(v); s.devices.opencl = true; }},
    {"--no-cpu", "", "", choosing, rare("Fail rather than use the CPU when there is no GPU"),
     +[](Settings& s, Text) { s.devices.no_cpu = true; s.devices.cpu = false; }},
    {"--no-nvidia", "", "", choosing, rare("Leave out NVIDIA's cards"),
     +[](Settings& s, Text) { s.devices.no_nvidia = true; }},
    {"--no-amd", "", "", choosing, rare("Leave out AMD's cards"), +[](Settings& s, Text) { s.devices.no_amd = true; }},
    {"--no-intel", "", "", choosing, rare("Leave out Intel's cards"), +[](Settings& s, Text) { s.devices.no_intel = true; }},
    {"--only-nvidia", "", "", choosing, rare("Leave out all cards but NVIDIA's"),
     +[](Settings& s, Text) { s.devices.only_nvidia = true; }},
    {"--driver-timeout", "", "S", choosing | set_of(Command::algorithms),
     rare("How long a driver may take to list its cards (60); the times of recovery stretch with it"),
     +[](Settings& s, Text v) { s.driver_timeout = Seconds(parse_real(v, 1, 3600)); }},
    {"--forget-missing", "", "", set_of(Command::devices), "Forget the cards that are missing, and number the rest afresh",
     +[](Settings& s, Text) { s.forgets_missing_cards = true; }},
    {"--cpu-memory", "", "SIZE", computing, rare("The most memory for the CPU's dataset"),
     +[](Settings& s, Text v) { s.cpu.memory_limit_bytes = parse_size(v); }},
    {"--gpu-memory", "", "SIZE", computing, "The most memory to take on a card, as 8G",
     +[](Gpu& g, Text v) { g.memory_limit_bytes = parse_size(v); }},
    {"--smooth", "", "[on,off]", computing, "Keep the desktop smooth, at some cost in rate",
     +[](Gpu& g, Text v) { g.is_smooth = parse_switch(v); }},
    {"--gpu-shared-memory", "", "SIZE", computing,
     rare("Hold a card to a smaller one's shared memory, as 99K for a GeForce"),
     +[](Gpu& g, Text v) { g.shared_limit_bytes = parse_size(v); }},
    {"--blocks", "", "N", computing, rare("Blocks in a launch; tuned if not given"),
     +[](Gpu& g, Text v) { g.blocks = parse_u32(v, 1); g.batch_hashes.reset(); }},
    {"--block-threads", "", "N", computing, rare("Threads in a block; tuned if not given"),
     +[](Gpu& g, Text v) { g.threads = parse_u32(v, 1, 1024); }},
    {"--batch", "", "HASHES", computing, rare("Hashes in a launch, or for CryptoNight in flight, in place of --blocks"),
     +[](Gpu& g, Text v) { g.batch_hashes = parse_count(v); g.blocks.reset(); }},
    {"--queues", "", "N", computing, rare("Launches in flight, or CryptoNight's staggered groups"),
     +[](Gpu& g, Text v) { g.queues = parse_u32(v, 1, 99); }},
    {"--bfactor", "", "N", computing, rare("Split CryptoNight's main loop into 2^N launches"),
     +[](Gpu& g, Text v) { g.bfactor = parse_u32(v, 0, 12); }},
    {"--bsleep", "", "MICROSECONDS", computing, rare("Idle this long between those launches"),
     +[](Gpu& g, Text v) { g.bsleep = std::chrono::microseconds(parse_u32(v, 0, 1'000'000)); }},
    {"--portable-kernels", "", "", computing, rare("Run the kernels for other makers' cards on an NVIDIA card"),
     +[](Settings& s, Text) { s.portable_kernels = true; }},
    {"--cache-dir", "", "DIR", computing, rare("Keep compiled kernels and the results of tuning here"),
     +[](Settings& s, Text v) { s.cache_directory = v; }},
    {"--no-cache", "", "", computing, rare("Keep no compiled kernels and no results of tuning"),
     +[](Settings& s, Text) { s.cache_directory = ""; }},

    {"--api-bind", "", "[HOST:]PORT", mining, rare("Serve ethminer's API; a minus before the port keeps it read-only"),
     set_api_address},
    {"--api-password", "", "PASS", mining, rare("The password of ethminer's API, which also allows pause and resume"),
     +[](Settings& s, Text v) { s.monitoring.api_password = v; }},
    {"--api-worker-id", "", "NAME", connecting, rare("The rig's name in the replies of the APIs"),
     +[](Settings& s, Text v) { s.monitoring.worker_id = v; }},
    {"--http-host", "", "HOST", connecting, rare("Serve HTTP on this address instead of on loopback"),
     +[](Settings& s, Text v) { s.monitoring.http_host = v; }},
    {"--http-port", "", "PORT", connecting, "Serve the dashboard, Prometheus metrics and XMRig's API on loopback",
     +[](Settings& s, Text v) { s.monitoring.http_port = static_cast<u16>(parse_u32(v, 0, 65'535)); }},
    {"--http-access-token", "", "TOKEN", connecting, rare("Give figures over HTTP only to requests that bear this token"),
     +[](Settings& s, Text v) { s.monitoring.http_token = v; }},
    {"--http-no-restricted", "", "", mining, rare("Together with a token, allow pause and resume over HTTP"),
     +[](Settings& s, Text) { s.monitoring.http_is_restricted = false; }},
    {"--sensors", "", "LEVEL", mining,
     rare("What the table shows: 0 no sensors, 1 temperature and fan, 2 also watts"),
     +[](Settings& s, Text v) { s.sensors = parse_u32(v, 0, 2); }},
    {"--tstop", "", "CELSIUS", heating, "Pause a card at this temperature (90); 0 for never",
     +[](Gpu& g, Text v) { g.pause_celsius = parse_u32(v, 0, 150); }},
    {"--tstop-memory", "", "CELSIUS", heating,
     rare("Pause a card whose memory or hot spot is at this temperature (105); 0 for never"),
     +[](Gpu& g, Text v) { g.memory_pause_celsius = parse_u32(v, 0, 150); }},
    {"--tstart", "", "CELSIUS", heating, rare("Resume a paused card at this temperature (15 below --tstop)"),
     +[](Gpu& g, Text v) { g.resume_celsius = parse_u32(v, 0, 150); }},
    {"--power-limit", "", "WATTS", heating, rare("Limit a card's power until adit ends, also as 70%; needs root"),
     set_level<sensors::Setting::power_limit>},
    {"--core-clock", "", "MHZ", heating, rare("Lock an NVIDIA card's core clock"), set_level<sensors::Setting::core_clock>},
    {"--memory-clock", "", "MHZ", heating, rare("Lock an NVIDIA card's memory clock"),
     set_level<sensors::Setting::memory_clock>},
    {"--core-offset", "", "MHZ", heating, rare("Shift an NVIDIA card's core clock"), set_offset<sensors::Setting::core_offset>},
    {"--memory-offset", "", "MHZ", heating, rare("Shift an NVIDIA card's memory clock, but not while it builds a dataset"),
     set_offset<sensors::Setting::memory_offset>},
    {"--fan", "", "PERCENT", heating, rare("Hold an NVIDIA card's fans at this speed"), set_level<sensors::Setting::fan>},

    {"--status-interval", "", "S", logging, rare("How often the rate is logged (10); 0 for never"),
     set_status_interval},
    {"--table-interval", "", "S", set_of(Command::mine, Command::demo),
     rare("How often the table of cards is logged (30, or as --status-interval); 0 for never"),
     +[](Settings& s, Text v) { s.table_interval = parse_seconds(v); s.names_table_interval = true; }},
    {"--log-file", "", "FILE", logging, "Also append the log to this file", +[](Settings& s, Text v) { s.log_file = v; }},
    {"--verbose", "-v", "", computing | logging, "Say more", +[](Settings& s, Text) { s.verbose = true; }},
    {"--no-color", "", "", every_command, rare("Use no colour"),
     +[](Settings& s, Text) { s.colour = false; }},
    {"--help", "-h", "", every_command, rare("Show a command's usual options"),
     +[](Settings& s, Text) { s.wants_help = true; }},
    {"--version", "-V", "", every_command, rare("Show the version"),
     +[](Settings& s, Text) { s.wants_version = true; }},
});
// clang-format on

GpuRule rule_for(SetGpu set, const Argument& argument) {
    constexpr size_t most_cards = 256;
    GpuRule rule{.scope = argument.scope, .set = set};
    for (const Text item : split(argument.value, ',')) {
        const bool is_automatic = lower_case(trimmed(item)) == "auto";
        if (rule.values.size() == most_cards) throw InputError("a list has at most {} values", most_cards);
        rule.values.emplace_back(is_automatic ? "" : item);
        // Trying the value now lets an error name its option.
        if (Gpu trial; !is_automatic) set(trial, item);
    }
    return rule;
}

}  // namespace

std::span<const Option> options() {
    return option_rows;
}

const Option* find_option(std::string_view name) {
    const auto* const found =
        std::ranges::find_if(option_rows, [&](const Option& row) { return row.name == name || row.letter == name; });
    return found == option_rows.end() ? nullptr : found;
}

void apply(const Argument& argument, Settings& settings, pool::PoolSettings& pool) {
    const auto& set = argument.option->set;
    if (const auto* const set_general = std::get_if<SetGeneral>(&set))
        (*set_general)(settings, argument.value);
    else if (const auto* const set_pool = std::get_if<SetPool>(&set))
        (*set_pool)(pool, argument.value);
    else
        settings.gpu_rules.push_back(rule_for(std::get<SetGpu>(set), argument));
}

void apply_as_spelled(const Argument& argument, Settings& settings, pool::PoolSettings& pool) {
    try {
        apply(argument, settings, pool);
    } catch (const InputError& error) {
        throw InputError("{}: {}", argument.spelling, error.what());
    }
}

bool lessens_safety(std::string_view name) {
    return name.starts_with("--tls-no-") || name == "--tls-off" || name == "--no-strict-ssl" || name == "--no-sni" ||
           name == "--http-no-restricted" || name == "--follow-redirects";
}

std::optional<bool> as_switch(std::string_view text) {
    const std::string word = lower_case(trimmed(text));
    if (word == "on" || word == "true" || word == "1") return true;
    if (word == "off" || word == "false" || word == "0") return false;
    return std::nullopt;
}

bool parse_switch(std::string_view text) {
    if (const std::optional<bool> is_on = as_switch(text)) return *is_on;
    throw InputError("expected on or off, not {}", quote(text));
}

}  // namespace adit::config
