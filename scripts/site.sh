#!/usr/bin/env bash
# Builds the board as static files, which any web host serves from any path.
# It needs Rust's WebAssembly target: rustup target add wasm32-unknown-unknown
set -euo pipefail

if [[ $# -ne 1 || $1 == -* ]]; then
    echo "usage: $0 OUT" >&2
    exit 2
fi
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
glue=src/bindings/site
target=wasm32-unknown-unknown
build=${CARGO_TARGET_DIR:-target}

if [[ ! -d $(rustc --print target-libdir --target $target) ]]; then
    echo "error: Rust cannot build WebAssembly yet: run \`rustup target add $target\`" >&2
    exit 1
fi
# The stack is as large as a program's usually is.
RUSTFLAGS='-C target-feature=+simd128 -C link-arg=-zstack-size=8388608' \
    cargo rustc --locked --lib --crate-type cdylib --profile site --target $target \
    --no-default-features --features site --target-dir "$build"

# Whatever else is in OUT stays, and is no part of the site.
stage=$(mktemp -d)
trap 'rm -r "$stage"' EXIT
cp src/web/page/*.{js,css,svg} "$stage"
cp $glue/{transport.js,worker.js,manifest.json,icon.png} "$stage"
sed "/<meta charset/r $glue/head.html" src/web/page/index.html >"$stage/index.html"

# A host would unpack a file named .gz by itself, or not, so these have another name.
sizes=
pack() {
    gzip -9 -n <"$1" >"$stage/$2.packed"
    sizes+="\"$2\": $(($(wc -c <"$stage/$2.packed"))), "
}
pack "$build/$target/site/moara.wasm" engine.wasm
for file in data/*.bin data/puzzles/*.tsv; do
    pack "$file" "${file##*/}"
done
sed "s/^const SIZES = {};/const SIZES = { $sizes};/" $glue/downloads.js >"$stage/downloads.js"

# Lines that hold only a comment are a quarter of the scripts, and count against the first download.
for script in "$stage"/*.js; do
    code=$(sed -e '\|^ *//|d' -e '\|^ */\*\*[^*]*\*/$|d' -e '\|^ */\*\*$|,\|\*/$|d' "$script")
    printf '%s\n' "$code" >"$script"
done

files=$(cd "$stage" && printf '"%s", ' *)
version=$(cat "$stage"/* $glue/service-worker.js | cksum)
sed -e "s/^const VERSION = \"\";/const VERSION = \"$version\";/" \
    -e "s|^const FILES = \[\];|const FILES = [${files/index.html/./}];|" \
    $glue/service-worker.js >"$stage/service-worker.js"

cp "$stage"/* "$out"
echo "The site is in $out. To try it: python3 -m http.server --bind 127.0.0.1 --directory '$out'"
