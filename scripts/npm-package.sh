#!/usr/bin/env bash
# Builds the JavaScript package as OUT/moara-VERSION.tgz, which `npm install` takes.
# It needs npm, and what scripts/wasm.sh needs.
set -euo pipefail

if [[ $# -ne 1 || $1 == -* ]]; then
    echo "usage: $0 OUT" >&2
    exit 2
fi
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
wasm=$(scripts/wasm.sh)
version=$(cargo pkgid)

stage=$(mktemp -d)
trap 'rm -r "$stage"' EXIT
mkdir "$stage/data"
cp src/bindings/javascript/* protocol.md LICENSE-* "$stage"
cp data/*.bin "$stage/data"
cp "$wasm" "$stage/data/engine.wasm"
cd "$stage"
{
    echo '/** @type {Record<string, URL>} */'
    echo 'export const FILES = {'
    for file in data/*; do
        echo "  \"${file##*/}\": new URL(\"./$file\", import.meta.url),"
    done
    echo '};'
} >files.js
npm pkg set "version=${version##*[#@]}"
echo "The package is $out/$(npm pack --silent --pack-destination "$out")"
