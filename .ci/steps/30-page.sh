#!/usr/bin/env bash
# The board's page: its linter and types, and then a real browser.
set -euo pipefail

# The tools go under target, so that the sources stay free of them.
tools=target/page-tools
mkdir -p "$tools"
cp tests/browser/{package.json,eslint.config.js} "$tools"
npm install --prefix "$tools" --silent --no-audit --no-fund
git ls-files -z '*.js' | xargs -0 "$tools/node_modules/.bin/eslint" --config "$tools/eslint.config.js" --max-warnings 0
"$tools/node_modules/.bin/tsc" --project tests/browser

if ! command -v chromium >/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
fi
python3 -B tests/browser/play.py "$MOARA"
