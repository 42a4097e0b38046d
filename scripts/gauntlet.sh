#!/usr/bin/env bash
# Plays the working tree against each of some outside engines.
#
# usage: scripts/gauntlet.sh -engine KEY=VALUE... [-engine KEY=VALUE...]... [MATCH FLAGS]
#    as: scripts/gauntlet.sh -engine cmd=tgf 'args=mill uci' proto=sanmill -rounds 50
#
# The defaults are st=0.1 timemargin=1000, 100 rounds and all cores. Repeat the command to resume.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

case ${1:-} in
-h | --help) usage 0 ;;
-*) ;;
*) usage 2 >&2 ;;
esac

moara=$(working_tree)
# The margin is wide because some engines look at the time seldom.
play gauntlet "$moara" -tournament gauntlet -engine "cmd=$moara" name=moara \
    -each st=0.1 timemargin=1000 -rounds 100 "$@"
