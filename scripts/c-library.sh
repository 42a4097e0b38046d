#!/usr/bin/env bash
# Builds the C library, shared and static, into OUT/lib, and puts its header into OUT/include.
# Further arguments go to Cargo, such as --target. PROFILE chooses another profile than release.
set -euo pipefail

if [[ $# -lt 1 || $1 == -* ]]; then
    echo "usage: $0 OUT [CARGO ARGUMENT...]" >&2
    exit 2
fi
mkdir -p "$1/include" "$1/lib"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

# The files' names and places differ by platform, so Cargo's last message about them tells.
cargo rustc --locked --lib --crate-type cdylib,staticlib --profile "${PROFILE:-release}" \
    --no-default-features --features c --message-format json-render-diagnostics "${@:2}" \
    -- --print native-static-libs |
    python3 -c '
import json, shutil, sys
messages = [json.loads(line) for line in sys.stdin]
if messages and messages[-1].get("success"):
    for name in [message["filenames"] for message in messages if "filenames" in message][-1]:
        shutil.copy(name, sys.argv[1])
' "$out/lib"
cp src/bindings/c/moara.h "$out/include"
echo "The library is in $out."
