#!/usr/bin/env bash
# Run by HiveOS. Starts adit in the foreground with the arguments that h-config.sh wrote.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=/dev/null
source ./h-manifest.conf

mapfile -t arguments <"$CUSTOM_CONFIG_FILENAME"
mkdir -p "$(dirname "$CUSTOM_LOG_BASENAME")"
exec ./adit mine "${arguments[@]}" --http-port "$ADIT_HTTP_PORT" --log-file "$CUSTOM_LOG_BASENAME.log"
