#!/usr/bin/env bash
# Run by HiveOS. Starts adit in the foreground with the arguments that h-config.sh wrote. They hold the password,
# so they stay in their file: any user can read a command line.
set -euo pipefail
cd "$(dirname "$0")"
# shellcheck source=/dev/null
source ./h-manifest.conf

mkdir -p "$(dirname "$CUSTOM_LOG_BASENAME")"
exec ./adit mine --options-file "$CUSTOM_CONFIG_FILENAME" --http-port "$ADIT_HTTP_PORT" \
    --log-file "$CUSTOM_LOG_BASENAME.log"
