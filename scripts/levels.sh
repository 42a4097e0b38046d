#!/usr/bin/env bash
# Rates the levels against each other, for docs/levels.md and src/arena/stats/levels.rs.
#
# usage: scripts/levels.sh [MATCH FLAGS]
#
# Levels that are far apart tell nothing about each other, so each round robin is of a few
# neighbours, and the groups overlap. Repeat the command to resume.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

case ${1:-} in -h | --help) usage 0 ;; esac
moara=$(working_tree)
folder=$work/levels-$(match_name "$moara" "$@")

# The first level, the last level and the rounds. The high levels are slow.
for group in '0 4 20' '3 7 20' '6 10 20' '9 13 20' '12 16 8' '15 18 5' '18 20 5'; do
    read -r first last rounds <<<"$group"
    engines=()
    for ((level = first; level <= last; level++)); do
        engines+=(-engine "name=level $level" "option.Skill Level=$level")
    done
    "$moara" match -each "cmd=$moara" nodes=256000 "${engines[@]}" -rounds "$rounds" -srand "$first" \
        -concurrency "$(cores)" -ratinginterval 0 -resume -pgnout "file=$folder/$first.pgn" "$@"
done
"$moara" stats --pool --anchor 'level 10=1500' "$folder"/*.pgn
