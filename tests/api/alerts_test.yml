# For `promtool test rules`: one rig for each fault, and beside them rigs that must raise nothing.
rule_files: [../../farm/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="adit",instance="well"}', values: 1+0x90}
      - {series: 'adit_uptime_seconds{instance="well"}', values: 0+60x90}
      - {series: 'adit_info{instance="well",algo="kawpow"}', values: 1+0x90}
      - {series: 'adit_paused{instance="well"}', values: 0+0x90}
      - {series: 'adit_credited{instance="well"}', values: 1+0x85 0 1+0x3}
      - {series: 'adit_pool_connected{instance="well"}', values: 1+0x90}
      - {series: 'adit_pool_index{instance="well"}', values: 0+0x90}
      - {series: 'adit_job_difficulty_hashes{instance="well"}', values: 100+0x90}
      - {series: 'adit_device_state{instance="well",state="searching"}', values: 1+0x90}
      - {series: 'adit_device_state{instance="well",state="failed"}', values: 0+0x90}
      - {series: 'adit_device_temperature_celsius{instance="well"}', values: 70+0x90}
      - {series: 'adit_device_hashes_total{instance="well"}', values: 0+1000x90}
      - {series: 'adit_device_shares_total{instance="well",outcome="accepted"}', values: 0+10x90}
      - {series: 'adit_device_shares_total{instance="well",outcome="rejected"}', values: 0+0.1x90}

      - {series: 'up{job="adit",instance="down"}', values: 1+0x60 0+0x29}
      - {series: 'adit_uptime_seconds{instance="restarting"}', values: 0+60x70 0+60x3 0+60x3 0+60x11}
      - {series: 'adit_credited{instance="refused"}', values: 1+0x75 0+0x10 1 0+0x2}
      - {series: 'adit_paused{instance="refused"}', values: 0+0x90}
      - {series: 'adit_credited{instance="paused"}', values: 0+0x90}
      - {series: 'adit_paused{instance="paused"}', values: 1+0x90}
      - {series: 'adit_pool_connected{instance="alone"}', values: 0+0x90}
      - {series: 'adit_pool_index{instance="alone"}', values: 1+0x90}
      - {series: 'adit_pool_connected{instance="backup"}', values: 1+0x90}
      - {series: 'adit_pool_index{instance="backup"}', values: 1+0x90}
      - {series: 'adit_device_state{instance="small",state="too small"}', values: 1+0x90}
      - {series: 'adit_device_wrong_hits_total{instance="overclocked"}', values: 0+0.1x90}
      - {series: 'adit_device_restarts_total{instance="hanging"}', values: 0+0.1x90}
      - {series: 'adit_device_temperature_celsius{instance="hot"}', values: 90+0x90}
      - {series: 'adit_device_shares_total{instance="rejected",outcome="accepted"}', values: 0+9x90}
      - {series: 'adit_device_shares_total{instance="rejected",outcome="rejected"}', values: 0+1x90}

      - {series: 'adit_device_hashes_total{instance="slow"}', values: 0+1000x65 65500+500x24}
      - {series: 'adit_info{instance="slow",algo="kawpow"}', values: 1+0x90}
      - {series: 'adit_paused{instance="slow"}', values: 0+0x90}
      - {series: 'adit_pool_connected{instance="slow"}', values: 1+0x90}
      - {series: 'adit_device_hashes_total{instance="switched"}', values: 0+1000x65 65500+500x24}
      - {series: 'adit_info{instance="switched",algo="etchash"}', values: 1+0x65 stale}
      - {series: 'adit_info{instance="switched",algo="kawpow"}', values: _x66 1+0x24}
      - {series: 'adit_paused{instance="switched"}', values: 0+0x90}
      - {series: 'adit_pool_connected{instance="switched"}', values: 1+0x90}

      - {series: 'adit_device_hashes_total{instance="unpaid"}', values: 0+1000x90}
      - {series: 'adit_job_difficulty_hashes{instance="unpaid"}', values: 100+0x90}
      - {series: 'adit_device_shares_total{instance="unpaid",outcome="accepted"}', values: 0+0x90}
      - {series: 'adit_device_hashes_total{instance="solo"}', values: 0+1000x90}
      - {series: 'adit_job_difficulty_hashes{instance="solo"}', values: 1000000+0x90}
      - {series: 'adit_device_shares_total{instance="solo",outcome="accepted"}', values: 0+0x90}
      - {series: 'adit_bridge_ready{instance="bridge"}', values: 1+0x85 0 1+0x3}
      - {series: 'adit_bridge_ready{instance="nodeless"}', values: 1+0x80 0+0x9}
      - {series: 'adit_worker_connections{instance="bridge",worker="getwork"}', values: 0+0x90}
      - {series: 'adit_worker_shares_total{instance="bridge",worker="getwork",outcome="accepted"}', values: 0+6x90}
      - {series: 'adit_worker_connections{instance="deserted",worker="rig"}', values: 1+0x60 0+0x29}
      - {series: 'adit_worker_shares_total{instance="deserted",worker="rig",outcome="accepted"}', values: 0+6x60 360+0x29}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 89m
        exp_samples:
          - {labels: '{alertname="AditDown",instance="down"}', value: 1}
          - {labels: '{alertname="AditRestarting",instance="restarting"}', value: 1}
          - {labels: '{alertname="AditNoPool",instance="alone"}', value: 1}
          - {labels: '{alertname="AditNotCredited",instance="refused"}', value: 1}
          - {labels: '{alertname="AditOnBackupPool",instance="backup"}', value: 1}
          - {labels: '{alertname="AditDeviceStopped",instance="small"}', value: 1}
          - {labels: '{alertname="AditDeviceUnstable",instance="overclocked"}', value: 1}
          - {labels: '{alertname="AditDeviceUnstable",instance="hanging"}', value: 1}
          - {labels: '{alertname="AditDeviceHot",instance="hot"}', value: 1}
          - {labels: '{alertname="AditRateDropped",instance="slow"}', value: 1}
          - {labels: '{alertname="AditSharesRejected",instance="rejected"}', value: 1}
          - {labels: '{alertname="AditNoShares",instance="unpaid"}', value: 1}
          - {labels: '{alertname="AditBridgeHasNoWork",instance="nodeless"}', value: 1}
          - {labels: '{alertname="AditWorkerGone",instance="deserted"}', value: 1}
