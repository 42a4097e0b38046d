#!/usr/bin/env bash
# The search visits as many nodes as the latest `Bench:` line says, on the best instruction set and the least.
source .ci/lib.sh
build_moara

stated=$(git log -1 --format=%B --grep '^Bench: [0-9]' | sed -n 's/^Bench: \([0-9]*\).*/\1/p' | tail -n 1)
for cpu in '' baseline; do
    nodes=$(MOARA_CPU=$cpu "$MOARA" bench | tail -n 1 | cut -d ' ' -f 1)
    echo "${cpu:-best}: $nodes nodes"
    if [[ $nodes != "$stated" ]]; then
        echo "error: the latest commit with a Bench: line says '$stated'" >&2
        exit 1
    fi
done
