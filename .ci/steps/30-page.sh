#!/usr/bin/env bash
# The board, in a real browser.
set -euo pipefail

if ! command -v chromium >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
fi
python3 -B tests/browser/play.py "$MOARA"
