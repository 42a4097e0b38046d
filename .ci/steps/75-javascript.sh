#!/usr/bin/env bash
# The JavaScript package installs outside the checkout, and plays in Node and, through a bundler, in Chromium.
source .ci/lib.sh
python_tools
page_tools
need_chromium

fresh=$(mktemp -d)
trap 'rm -r "$fresh"' EXIT
(cross_tools && scripts/npm-package.sh "$fresh")
cp examples/whole_game.mjs tests/shells/*.mjs "$fresh"
(
    cd "$fresh"
    npm install --prefix . --silent --no-audit --no-fund ./moara-*.tgz vite@8.3.4 @types/node@20.19.0
    check_types() { tsc --allowJs --checkJs --noEmit --strict --target es2023 --module nodenext --skipLibCheck "$@"; }
    check_types whole_game.mjs pipe.mjs
    cp -R node_modules/moara sources
    check_types --lib es2023,dom sources/*.js

    node whole_game.mjs | grep '^result: '
    node package.mjs
    for page in whole_game package; do
        echo "<script type=module src=$page.mjs></script>" >$page.html
    done
    echo 'export default { build: { rolldownOptions: { input: ["whole_game.html", "package.html"] } } };' >vite.config.mjs
    node_modules/.bin/vite build --logLevel warn
)
python3 -B tests/shells/browser.py "$fresh/dist"

reference=${MOARA_REFERENCE:-../shared}
[[ -d $reference ]] || skip "no conformance checks in $reference"
python3 -B "$reference/tools/conformance.py" "node $fresh/pipe.mjs" 20
