#!/usr/bin/env bash
# Rates the levels against each other, for docs/levels.md and src/engine/levels.rs.
#
# usage: scripts/levels.sh [MATCH FLAGS]
#
# Levels that are far apart tell nothing about each other, so each plays the one below.
# Repeat the command to resume.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

case ${1:-} in -h | --help) usage 0 ;; esac
moara=$(working_tree)
folder=$work/levels-$(match_name "$moara" "$@")

for ((level = 1; level <= 20; level++)); do
    # The high levels are slow, and their many draws need fewer games.
    rounds=$((level <= 12 ? 400 : level <= 15 ? 200 : 80))
    "$moara" match -each "cmd=$moara" nodes=50000 option.Hash=1 \
        -engine "name=level $level" "option.Skill Level=$level" \
        -engine "name=level $((level - 1))" "option.Skill Level=$((level - 1))" -rounds "$rounds" -srand "$level" \
        -concurrency "$(cores)" -ratinginterval 0 -resume -pgnout "file=$folder/$level.pgn" "$@"
done
"$moara" stats --pool --anchor 'level 10=1500' "$folder"/*.pgn
