#!/usr/bin/env bash
# The starter bot passes the check, and plays whole games against moara without a fault.
source .ci/lib.sh
build_moara

bot=(-engine cmd=python3 args=scripts/starter_bot.py depth=2)
"$MOARA" check "${bot[@]}" timeout=60 timemargin=60000 -positions 30 | tail -n 1 | grep ' 0 warned, 0 failed'
"$MOARA" match "${bot[@]}" -engine "cmd=$MOARA" depth=1 -rounds 3 -strict -pgnout file=/dev/null | grep '^Games: 6,'
