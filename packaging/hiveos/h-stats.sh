#!/usr/bin/env bash
# Sourced by HiveOS at every poll. Sets `khs` and `stats` from adit's API.

adit_summary() {
    local token
    token=$(sed -n -e 's/^--http-access-token=//p' -e '/^--http-access-token$/{n;p;}' "$CUSTOM_CONFIG_FILENAME" | tail -n 1)
    curl --silent --fail --max-time 5 --noproxy '*' --header @- "http://127.0.0.1:$ADIT_HTTP_PORT/2/summary" \
        <<<"${token:+Authorization: Bearer $token}"
}

# shellcheck source=/dev/null
source "$(dirname "${BASH_SOURCE[0]}")/h-manifest.conf"
stats=$(adit_summary | jq --compact-output '{
    hs: [.devices[] | (.hashes_per_second // 0) / 1000],
    hs_units: "khs",
    temp: [.devices[] | (.temperature_celsius // 0) + 0.5 | floor],
    fan: [.devices[] | (.fan_percent // 0) + 0.5 | floor],
    bus_numbers: [.devices[].pci_bus],
    uptime,
    ver: (.version + if .problem then " NOT CREDITED: " + .problem[:200] else "" end),
    ar: [.connection.accepted, .connection.rejected],
    algo
}') || stats=
stats=${stats:-null}
# Work that nobody credits counts as none, so that HiveOS shows the rig as not mining.
# shellcheck disable=SC2034  # HiveOS reads it.
khs=$(jq 'if .ver // "" | contains("NOT CREDITED") then 0 else .hs // [] | add // 0 end' <<<"$stats")
