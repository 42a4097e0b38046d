#!/usr/bin/env bash
# Builds the board as static files, which any web host serves from any path.
# With --tables it adds the solved tables in DIR, of which the page fetches only what it needs.
# It needs npm, xz, and what scripts/wasm.sh needs.
set -euo pipefail
shopt -s nullglob

if [[ ${1:--} == -* || ($# -ne 1 && ($# -ne 3 || $2 != --tables)) ]]; then
    echo "usage: $0 OUT [--tables DIR]" >&2
    exit 2
fi
tables=()
if [[ $# -eq 3 ]]; then
    folder=$(cd "$3" && pwd)
    # Distances to the end of the game take far more room, and perfect play does not need them.
    tables=("$folder"/*.wdl "$folder"/*.dtz)
    if [[ ${#tables[@]} -eq 0 ]]; then
        echo "error: $3 holds no tables: \`moara solve --tables DIR\` makes them" >&2
        exit 1
    fi
fi
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
wasm=$(scripts/wasm.sh)

# Whatever else is in OUT stays, and is no part of the site.
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
stage=$work/stage
mkdir "$stage"
cp -R src/web/page src/bindings/{site,javascript} "$work"
echo 'export * from "../site/transport.js";' >"$work/page/transport.js"
cp src/web/page/icon.svg src/bindings/site/{manifest.json,icon.png} "$stage"
sed '/<meta charset/r src/bindings/site/head.html' src/web/page/index.html >"$stage/index.html"

# JSON that gives each file's size by its name, less the suffix $1.
sizes() {
    local file separator=
    printf '{'
    for file in "${@:2}"; do
        printf '%s"%s":%d' "$separator" "$(basename "$file" "$1")" "$(($(wc -c <"$file")))"
        separator=,
    done
    printf '}'
}

# A host would unpack a file named .gz or .xz by itself, or not, so these have another name.
xz --check=crc32 --lzma2=preset=6e,dict=4MiB <"$wasm" >"$stage/engine.wasm.packed"
for file in data/*.bin data/puzzles/*.tsv; do
    gzip -9 -n <"$file" >"$stage/${file##*/}.packed"
done

tables_version=
if [[ ${#tables[@]} -gt 0 ]]; then
    mkdir -p "$stage/tables" "$out/tables"
    sizes '' "${tables[@]}" >"$stage/tables/list.json"
    tables_version=$(cat "${tables[@]}" | cksum)
    # They may have been solved into that very folder.
    [[ $folder -ef $out/tables ]] || cp "${tables[@]}" "$out/tables"
fi
cat >"$work/site/build.js" <<END
export const SIZES = $(sizes .packed "$stage"/*.packed);
export const TABLES_VERSION = "$tables_version";
END

npm install --prefix "$work" --silent --no-audit --no-fund esbuild@0.28.2 xz-decompress@0.2.3
# The targets are the oldest browsers that have all that the site needs.
bundle() {
    "$work/node_modules/.bin/esbuild" --bundle --minify --charset=utf8 --log-level=warning \
        --target=chrome114,firefox125,safari17 --outdir="$stage" "$@"
}
styles=()
while IFS= read -r style; do
    styles+=("$style")
done < <(find "$work/page" -name '*.css')
bundle --format=esm --splitting --outbase="$work/page" "$work"/page/{main,transport}.js "${styles[@]}"
bundle "$work/site/worker.js"

files=$(cd "$stage" && find . -type f | sort)
cat >"$work/site/version.js" <<END
export const VERSION = "$(cd "$stage" && xargs cat "$work"/site/*.js <<<"$files" | cksum)";
export const FILES = [$(xargs printf '"%s", ' <<<"${files/index.html/}")];
END
bundle "$work/site/service-worker.js"

cp -R "$stage"/* "$out"
echo "The site is in $out. To try it: python3 -m http.server --bind 127.0.0.1 --directory '$out'"
[[ ${#tables[@]} -eq 0 ]] || echo "That server sends no byte ranges, which the tables need. Most others do."
