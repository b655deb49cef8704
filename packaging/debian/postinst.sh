#!/bin/sh
# The service is neither enabled nor started. One that the user has started moves to the new version.
set -e
if [ "$1" = configure ] && [ -z "$DPKG_ROOT" ] && [ -d /run/systemd/system ]; then
    systemctl daemon-reload || true
    systemctl try-restart adit.service || true
fi
