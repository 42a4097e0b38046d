#!/usr/bin/env bash
# The tests, and one bench count on both instruction sets.
set -euo pipefail

cargo test --locked --no-fail-fast

count() { "$MOARA" bench | tail -n 1 | cut -d ' ' -f 1; }
best=$(count)
portable=$(MOARA_CPU=baseline count)
echo "$best and $portable nodes"
[[ $best == "$portable" ]]
