// Other miners' flags that have no counterpart in adit. One is ignored only if that can cost no money, secret or card.
#include "config/foreign_flags.hpp"
#include "core/error.hpp"
#include "core/values.hpp"

namespace adit::config {
namespace {

/// Scripts often spell out that a feature is off.
Translate refused_unless_off(std::string_view advice) {
    return [=](Translation& line, std::string_view list) {
        for (const std::string_view value : split(list, ','))
            if (as_switch(value) != false && value != "none") throw InputError("{}", advice);
        line.ignore();
    };
}

/// TeamRedMiner's scripts have the flag alone, which asks for no particular speed or temperature.
void fan_profiles(Translation& line, std::string_view profiles) {
    if (!profiles.empty()) throw InputError("on a Radeon, adit sets only --power-limit");
    line.ignore("the driver runs the fans");
}

}  // namespace

std::vector<ForeignFlag> unused_flags() {
    using enum Takes;
    // clang-format off
    return {
        // XMRig
        {"--randomx-* --1gb-pages --wrmsr --no-rdmsr --cache-qos --av --asm --no-huge-pages --no-hugepages "
         "--hugepage-size --huge-pages-jit --hugepages-jit --rotation --cpu-memory-pool --cpu-no-yield --no-yield "
         "--cpu-argon2-impl --argon2-impl --astrobwt-* --data-dir --title --no-title --pause-on-battery "
         "--pause-on-active -4 -6 --ipv4 --ipv6 --dns-ipv6 --dns-ttl --no-dmi --no-nvml --api-id --http-enabled "
         "--daemon-zmq-port --submit-to-origin --spend-secret-key --cuda-loader --opencl-loader --safe", anything, ignored()},
        // ethminer, its forks and ccminer
        {"--noeval --no-eval --stdout --ergodicity --diff --dag-load-mode --dag-single-dev --sequential --seq "
         "--cuda-schedule --cu-schedule --cuda-parallel-hash --cu-parallel-hash --cl-parallel-hash --cl-kernel "
         "--cl-nobin --cl-noexit --cl-iterations --cl-split --cl-extragpu-mem --cuda-extragpu-mem --cpu-devices "
         "--cp-devices --no-precompute --benchmark-warmup --benchmark-trial --benchmark-trials -SE -SC", anything, ignored()},
        // T-Rex
        {"--extra-dag-epoch --nonce-start --nonce-range-size --pci-indexing --lhr* --kernel --gpu-init-mode "
         "--dag-build-mode --dataset-mode --keep-gpu-busy -T --timeout --temperature-color* -b --api-bind-telnet "
         "--api-read-only -J --json-response -N --hashrate-avr --sharerate-avr --gpu-report-interval-s --hide-date "
         "--send-stales --validate-shares --no-hashrate-report --no-new-block-info --no-watchdog --autoupdate "
         "--reconnect-on-fail-shares --profit-per-mh --mt --pstate", anything, ignored()},
        // lolMiner
        {"--basecolor --pers --keepfree --max-latency --statsformat --hstats --vstats --digits --timeprint "
         "--compactaccept --silence --screen --mode --disable-dag-verify --dagdelay --enablezilcache --4g-alloc-size "
         "--win4galloc --zombie-tune --workmulti --rebuild-defect --computemode --watchdog --disablewatchdog "
         "--singlethread --ergo-prebuild --no-oc-reset --disableLinux56fix", anything, ignored()},
        // Rigel
        {"--tune --cpu-check --hashrate-avg --power-avg --dag-reset-mclock --autolykos2-* --ethash-cache-dag "
         "--kawpow-cache-dag --zil-* --enable-fork --nexapow-* --long-timestamps --no-pool-url --no-tui --multi-device-arg-mode",
         anything, ignored()},
        // GMiner
        {"--dag_mode --safe_dag --dag_limit --cache_dag --dag_gen_limit --p2state --log_date --log_newjob "
         "--watchdog_* --min_rig_speed --pec --electricity_cost --share_check --nvml --contest_wallet "
         "--dataset_mode --log_pool_efficiency", anything, ignored()},
        {"-k", anything, ignored(), &Clues::names_a_server},
        // TeamRedMiner
        {"--eth_* --prog_* --autolykos_* --fishhash_* --auto_tune* --cn_config --hardware --force_colors --log_rotate "
         "--short_stats --dev_location --enable_compute --long_timestamps --restart_gpus --uac --high_score "
         "--allow_dup_bus_ids --kernel_vm_mode --gpu_sdma --use_distro_features --no_distro_features "
         "--pool_force_ensub --pool_broken_rpc --pool_comb_sub_auth --pool_connect_TO --pool_max_rejects "
         "--pool_share_limit_ms --no_ntime_roll --no_stale_submit --init_style --pcie_fmt --bus_reorder --opencl_order "
         "--nr_cu_override --clk_debug --fan_debug --fan_no_restore --no_gpu_monitor --mem_temp_resume --no_cpu_check "
         "--no_lean --no_interleave --alloc_patch --allow_large_alloc --allow_all_devices", anything, ignored()},
        // NBMiner
        {"--log-no-job --no-health --long-format --share-check --no-interrupt --memory-tweak --fidelity-timeframe "
         "--enable-dag-cache --cuckoo-intensity", anything, ignored()},
        // SRBMiner
        {"--gpu-boost --gpu-auto-tune --gpu-threads --gpu-worksize --gpu-tweak-profile --gpu-extra-config "
         "--gpu-table-slow-build --gpu-disable-interleaving --gpu-disable-oc --gpu-reset-oc "
         "--gpu-errors-alert --gpu-sensors-disable --autotune-no-load --busy-wait-recheck --disable-worker-watchdog "
         "--disable-gpu-watchdog --disable-gpu-dual-kernels --disable-startup-monitor --enable-restart-on-rejected "
         "--enable-workers-ramp-up --forced-shutdown --log-file-mode --max-no-submit-responses --max-no-share-sent "
         "--max-rejected-shares --set-compute-mode --set-console-title --cpu-threads-intensity --cpu-threads-priority "
         "--cpu-numa-bind --disable-auto-affinity --disable-huge-pages --disable-msr-tweaks --force-msr-tweaks --msr-* "
         "--disable-numa --disable-numa-binding --oc-delay --oc-coffset-delayed --diff-factor --forced-tls12 --bc250 "
         "--adl-disable --gpu-adl-type --disable-gpu-tweaking --disable-ptx-check --enable-opencl-cleanup --reset-vega "
         "--gpu-manual-tuning --gpu-buffer-mode --gpu-disable-auto-buffer --gpu-cn-mode --gpu-ethash-* --gpu-progpow-* "
         "--gpu-autolykos2-preload --disable-hw-aes --disable-cpu-optimisations --api-miner-restart-url "
         "--api-rig-restart-url --api-rig-shutdown-url", anything, ignored()},
        // BzMiner
        {"--nc --lang -g --algo_opt --opencl_workgroup_size --nvidia_opencl --allow_stales --repair_dag --cpu_validate "
         "--mem_on_demand --avg_hr_ms --reset_pool_hr_ms --update_frequency_shares --summary_table --show_pending "
         "--log_solutions --log_frequency_ms --log_file_verbosity --clear_log_file --immediate_log --max_log_history "
         "--hide_disabled_devices --disable_cpu_metrics --disable_index_html --disable_huge_pages --no_watchdog "
         "--hung_gpu_ms --hung_gpu_restart_bzminer --restart_on_disconnect --restart_miner_minutes --advanced_config "
         "--pool_reconnect_timeout_ms --reset_oc_dag_gen --oc_delay_ms --oc_reset_on_exit --oc_mem_tweak --oc_pstate "
         "--webhook_* --ironfish_graffiti --zil_* --cpu_threads_* --disable_avx* --disable_sse --reboot_minutes", anything, ignored()},

        // With advice
        {"--donate-level --donate-over-proxy --fee --extra_dev_fee --community_fund", anything, ignored("adit takes no fee")},
        {"--gpu-intensity --gpu-auto-intensity --i1 --throttle --throttle1", anything, ignored(intensity_advice)},
        {"--opencl-platform", anything, ignored("choose cards with -d")},
        {"--enable-igpu --igpu", anything, ignored("name such a GPU with -d")},
        {"--cpu-priority --cpu-affinity --cpu_affinity --miner-priority", anything, ignored("start adit under nice or taskset")},
        {"--cpu-max-threads-hint --max-cpu-usage --cpu-threads-percent --cpu-threads-reduce", anything,
         ignored("give the number of threads with -t")},
        {"--dns-over-https --dns-https-server --dns_https --dns_https_sni --secure_dns", anything,
         ignored("adit asks the system's resolver, or the proxy of -x")},
        {"--pool_strategy --pool_ratio", anything, ignored("later pools are backups")},
        {"--watchdogscript --watchdog_script --watchdog-exit-mode --reboot-script-gpu-watchdog --crash_script "
         "--script-crash --hung_gpu_reboot --reboot_after_watchdog_restarts", anything, ignored("see --reboot-program")},

        // Refused
        {"-B --background", nothing,
         refused("adit does not hide itself; run it under systemd, tmux or nohup. For a benchmark, run `adit bench`")},
        {"-C", optional_word, refused("miners differ on what it means; write --cpu, or name the pool with -o")},
        {"--bench --stress --verify --submit", optional_word, refused("that is a RandomX benchmark; try `adit bench -a NAME`")},
        {"--benchmark-epoch --benchepoch --eth_epoch --prog_height", anything, refused("run `adit bench --height BLOCK`")},
        {"--dual* --url2 --user2 --pass2 --worker2 --a2 --a3 --p2 --p3 --w2 --w3 --r2 --r3 --dalgo --dserver --duser "
         "-do -du --secondary-* --algorithm-cpu -ac --zil --zil_start --zilserver --ziluser --kas --kas_start --iron "
         "--iron_start --karlsen --karlsen_start --ton --ton_start --pyrin --pyrin_start --fork-at", anything,
         refused_unless_off("adit mines one algorithm at a time; leave out the options for the second")},
        {"--maintenance_*", anything, refused("adit pays only the wallet of the pool that it mines")},
        {"--self-select", anything, refused("adit cannot choose its own block templates on a pool")},
        {"--tor", anything, refused_unless_off("run Tor yourself, and give its SOCKS port with -x")},
        {"--api-https --api-webserver-* --tls-cert --tls-cert-key --tls-dhparam --tls-protocols --tls-ciphers "
         "--tls-ciphersuites --tls-gen", anything, refused("adit serves its API in clear text only; put a TLS proxy before it")},
        {"--reset-oc --oc_reset_all --oc_unlock_clocks", anything, refused("adit puts back only what it has set itself")},
        {"--ab-indexing", anything, refused("adit counts cards from 0; `adit devices` lists them")},
        {"--cv --lock-cv --cvddc --lock_voltage --oc_core_volt_offset --oc_memory_volt_offset --clk_core_mv --clk_mem_mv",
         anything, refused_unless_off("adit sets no voltage; limit the card with --power-limit or --core-clock")},
        {"--clk_core_mhz --clk_mem_mhz --clk_timing --fan_default_*", anything,
         refused("on a Radeon, adit sets only --power-limit")},
        {"--fan_control", anything, fan_profiles},
        {"--tfan --tfan_min --tfan_max", anything, refused_unless_off("adit holds fans only at the speed of --fan")},
        {"--exit-on-high-power", anything, refused_unless_off("limit each card with --power-limit")},
        {"--script-* --startup-script --start_script --event_script --oc_script --a0-*", anything,
         refused("adit runs no scripts; run it before or after adit")},
    };
    // clang-format on
}

}  // namespace adit::config
