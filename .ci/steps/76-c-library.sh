#!/usr/bin/env bash
# The C library, shared and static, links outside the checkout, and plays.
source .ci/lib.sh

fresh=$(mktemp -d)
trap 'rm -r "$fresh"' EXIT
# The tests' dependencies are built already, and these checks need no speed.
PROFILE=dev scripts/c-library.sh "$fresh" --features avx2-only --config profile.dev.package.moara.opt-level=0
cp examples/whole_game.c tests/shells/*.c "$fresh"
(
    cd "$fresh"
    compile() { cc -std=c99 -Wall -Wextra -Wpedantic -Werror -pthread -I include "$@"; }
    for program in whole_game library pipe; do
        compile $program.c -o $program -L lib -l moara -Wl,-rpath,"$fresh/lib"
    done
    compile whole_game.c -o static lib/libmoara.a -l m -l dl
    c++ -fsyntax-only -Wall -Werror -x c++ include/moara.h

    ./whole_game | grep '^result: '
    ./static | grep '^result: '
    ./library
)

reference=${MOARA_REFERENCE:-../shared}
[[ -d $reference ]] || skip "no conformance checks in $reference"
python3 -B "$reference/tools/conformance.py" "$fresh/pipe" 20
