#!/usr/bin/env bash
# The static site plays and reviews in Chromium, offline after its first load, and uses hosted tables.
source .ci/lib.sh
python_tools
page_tools
need_chromium
build_moara

# Workers have other globals than a page.
check_types() {
    tsc --allowJs --checkJs --noEmit --strict --target es2023 --module es2022 --moduleResolution bundler \
        --baseUrl target/page-tools/node_modules --moduleDetection force --lib "es2023,$1" "${@:2}"
}
check_types dom src/bindings/site/transport.js
check_types webworker src/bindings/site/*worker.js

fresh=$(mktemp -d)
trap 'rm -r "$fresh"' EXIT
# This solves in seconds, and no embedded table serves it.
rule=TakeFromMills=false
"$MOARA" solve --game six --rule $rule --tables "$fresh/tables" | tail -n 1
(
    cross_tools
    scripts/site.sh "$fresh/plain"
    scripts/site.sh "$fresh/with tables" --tables "$fresh/tables"
)
python3 -B tests/site/check.py "$fresh/plain" "$MOARA"
python3 -B tests/site/tables.py "$fresh/with tables" "$MOARA" six $rule
