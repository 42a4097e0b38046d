#!/usr/bin/env bash
# Tests whether the working tree is stronger than a git revision.
#
# usage: scripts/sprt.sh REVISION [MATCH FLAGS]
#    as: scripts/sprt.sh main -each tc=10+0.1 -sprt elo0=-5 elo1=0
#
# The defaults are tc=1+0.01, elo0=0 elo1=5 and all cores. Repeat the command to resume.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

case ${1:-} in
-h | --help) usage 0 ;;
'' | -*) usage 2 >&2 ;;
esac
commit=$(git -C "$root" rev-parse --quiet --verify --short=12 "$1^{commit}") ||
    fail "'$1' is not a revision"
shift

new=$(working_tree)
base=$work/bin/moara-$commit
if [[ ! -x $base ]]; then
    tree=$(mktemp -d)
    trap 'rm -rf "$tree"' EXIT
    git -C "$root" archive "$commit" | tar -xm -C "$tree"
    built=$(build "$tree" "$work/base")
    ln -f "$built" "$base"
    rm -rf "$tree"
fi

play sprt "$new" -engine "cmd=$new" name=new -engine "cmd=$base" "name=$commit" \
    -each tc=1+0.01 -rounds 100000 -sprt elo0=0 elo1=5 "$@"
