# Prometheus alert rules for rigs that run adit. They expect the scrape job to be named adit.
groups:
  - name: adit
    rules:
      - alert: AditDown
        expr: up{job="adit"} == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} does not answer'

      - alert: AditRestarting
        expr: resets(adit_uptime_seconds[30m]) >= 3
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} has started {{ $value }} times in 30 minutes'

      - alert: AditNoPool
        expr: adit_pool_connected == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} reaches no pool'

      # A rig that goes from one failing pool to the next looks well for some seconds at each, so this takes the mean.
      - alert: AditNotCredited
        expr: avg_over_time(adit_credited[5m]) < 0.5 and adit_paused == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: 'The work of {{ $labels.instance }} is not being credited'
          description: >-
            {{ range printf "adit_problem{instance=%q}" $labels.instance | query }}{{ .Labels.cause }}{{ end }}

      - alert: AditOnBackupPool
        expr: adit_pool_index > 0 and adit_pool_connected == 1
        for: 30m
        labels: {severity: info}
        annotations:
          summary: '{{ $labels.instance }} mines on a backup pool'

      - alert: AditDeviceStopped
        expr: adit_device_state{state=~"failed|too small|recovering"} == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: 'Device {{ $labels.device }} of {{ $labels.instance }}: {{ $labels.state }}'

      - alert: AditDeviceUnstable
        expr: increase(adit_device_restarts_total[1h]) >= 3 or increase(adit_device_wrong_hits_total[1h]) >= 3
        labels: {severity: warning}
        annotations:
          summary: 'Device {{ $labels.device }} of {{ $labels.instance }} restarts or computes wrongly'

      - alert: AditDeviceHot
        expr: adit_device_temperature_celsius > 85
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'Device {{ $labels.device }} of {{ $labels.instance }} is at {{ $value }} °C'

      # Algorithms differ a millionfold in rate, so a rig that has changed its algorithm lately is left out.
      - alert: AditRateDropped
        expr: >
          rate(adit_device_hashes_total[10m]) < 0.8 * rate(adit_device_hashes_total[1h] offset 10m)
          and on (job, instance) adit_paused == 0
          and on (job, instance) adit_pool_connected == 1
          and on (job, instance)
            count by (job, instance) (count by (job, instance, algo) (last_over_time(adit_info{algo!=""}[70m]))) == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: 'Device {{ $labels.device }} of {{ $labels.instance }} has lost a fifth of its rate'

      - alert: AditSharesRejected
        expr: >
          sum by (job, instance) (increase(adit_device_shares_total{outcome="rejected"}[1h]))
            > 2 + 0.05 * sum by (job, instance) (increase(adit_device_shares_total[1h]))
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'The pool rejects over 5% of the shares of {{ $labels.instance }}'

      # Hashes that should have given 10 shares give none in one hour of 22,000.
      - alert: AditNoShares
        expr: >
          sum by (job, instance) (increase(adit_device_shares_total{outcome="accepted"}[1h])) == 0
          and sum by (job, instance) (increase(adit_device_hashes_total[1h]))
            > 10 * max by (job, instance) (max_over_time(adit_job_difficulty_hashes[1h]))
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} hashes, but has had no share accepted for an hour'

      - alert: AditBridgeHasNoWork
        expr: avg_over_time(adit_bridge_ready[1m]) < 0.5
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: 'The bridge {{ $labels.instance }} has no work from its node'
          description: >-
            {{ range printf "adit_bridge_problem{instance=%q}" $labels.instance | query }}{{ .Labels.cause }}{{ end }}

      # A miner over getwork may connect for each request, but its shares still come.
      - alert: AditWorkerGone
        expr: >-
          adit_worker_connections == 0
          unless ignoring (outcome) increase(adit_worker_shares_total{outcome="accepted"}[5m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.worker }} on {{ $labels.host }} has left the bridge {{ $labels.instance }}'
