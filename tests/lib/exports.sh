#!/usr/bin/env bash
# exports.sh HEADER SHARED STATIC: both libraries define the header's functions and nothing else, and the shared one
# needs no library for networking.
set -euo pipefail

declared=$(sed -n 's/^ADIT_API .* \(adit_[a-z_]*\)(.*/\1/p' "$1" | sort)
defined() { nm --defined-only --extern-only --format=just-symbols "$@" | grep -v -e '^$' -e '\.o:$' | sort; }

diff <(echo "$declared") <(defined --dynamic "$2")
diff <(echo "$declared") <(defined "$3")
if readelf --dynamic "$2" | grep NEEDED | grep -vE '\[(lib(stdc\+\+|m|gcc_s|c|fmt|[a-z]*san)\.so|ld-linux)'; then
    exit 1
fi
