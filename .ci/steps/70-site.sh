#!/usr/bin/env bash
# The static site plays and reviews in Chromium, offline after its first load.
set -euo pipefail

# The page's step has installed this. Workers have other globals than a page.
check_types() {
    target/page-tools/node_modules/.bin/tsc --allowJs --checkJs --noEmit --strict --target es2023 \
        --module es2022 --moduleResolution bundler --moduleDetection force --lib "es2023,$1" "${@:2}"
}
check_types dom src/bindings/site/transport.js
check_types webworker src/bindings/site/*worker.js

(source .ci/cross.sh && scripts/site.sh target/site)
python3 -B tests/site/check.py target/site "$MOARA"
