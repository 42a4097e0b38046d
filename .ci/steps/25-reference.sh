#!/usr/bin/env bash
# Other programs' results and black-box checkers, which are kept outside the repository.
source .ci/lib.sh

reference=${MOARA_REFERENCE:-../shared}
[[ -d $reference ]] || skip "no reference results in $reference"
build_moara
check() { python3 -B "$reference/tools/$1.py" "${@:2}"; }

.ci/reference.py "$MOARA" "$reference/data"
check conformance "$MOARA" 20
check rule_sets "$MOARA"

check real_rules "$MOARA" six
tables=$(mktemp -d)
trap 'rm -r "$tables"' EXIT
for limit in 100 40; do
    "$MOARA" solve --game six --rule MoveLimit=$limit --tables "$tables/$limit" | tail -n 1
    check real_rules "$MOARA" six --move-limit $limit --tables "$tables/$limit"
done

# This one takes the program from the path, unless there is a release build, which must then be fresh.
[[ ! -e target/release/moara ]] || cargo build --locked --quiet --release
PATH=$(dirname "$MOARA"):$PATH check released
