#!/usr/bin/env bash
# Other programs' results and black-box checkers, which are kept outside the repository.
set -euo pipefail

reference=${MOARA_REFERENCE:-../shared}
if [[ ! -d $reference ]]; then
    echo "No reference results in $reference: skipped."
    exit
fi
.ci/reference.py "$MOARA" "$reference/data"
python3 -B "$reference/tools/conformance.py" "$MOARA" 20
# It takes the program from the path when there is no release build.
PATH=$(dirname "$MOARA"):$PATH python3 -B "$reference/tools/released.py"
python3 -B "$reference/tools/rule_sets.py" "$MOARA"
