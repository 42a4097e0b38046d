#!/usr/bin/env bash
# The board's page: its formatter, linter and types, and then a real browser.
source .ci/lib.sh

page_tools
git ls-files -z '*.js' '*.mjs' '*.css' | xargs -0 prettier --check --log-level warn
git ls-files -z '*.js' | xargs -0 eslint --config target/page-tools/eslint.config.js --max-warnings 0
tsc --project tests/browser

python_tools
need_chromium
build_moara
python3 -B tests/browser/play.py "$MOARA"
