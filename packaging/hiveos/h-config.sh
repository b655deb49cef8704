#!/usr/bin/env bash
# Sourced by HiveOS. Writes the flight sheet as adit's arguments, one to a line, so that no shell ever reads them.

# An empty value gives no option, and a line break in it starts no other.
adit_option() {
    local value=${2//[$'\r\n']/}
    [[ -z $value ]] || printf '%s=%s\n' "$1" "$value"
}

adit_arguments() {
    local urls url
    read -rd '' -a urls <<<"${CUSTOM_URL//$'\r'/}" || true
    adit_option --url "${urls[0]:-}"
    adit_option --algo "${CUSTOM_ALGO:-}"
    adit_option --user "${CUSTOM_TEMPLATE:-}"
    adit_option --pass "${CUSTOM_PASS:-}"
    adit_option --api-worker-id "${WORKER_NAME:-}"
    # xargs splits at blanks and honours quotes, but expands nothing.
    local extra=${CUSTOM_USER_CONFIG:-}
    xargs --no-run-if-empty printf '%s\n' <<<"${extra//$'\r'/}" || return
    for url in "${urls[@]:1}"; do adit_option --url "$url"; done
}

# shellcheck source=/dev/null
source "$(dirname "${BASH_SOURCE[0]}")/h-manifest.conf"
rm -f "$CUSTOM_CONFIG_FILENAME" # An old file would keep its permissions.
if ! (umask 077 && adit_arguments >"$CUSTOM_CONFIG_FILENAME"); then
    echo "adit: the flight sheet could not be written; check the quotes in its extra config arguments" >&2
    rm -f "$CUSTOM_CONFIG_FILENAME"
    return 1
fi
