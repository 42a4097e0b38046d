#!/usr/bin/env bash
# The library builds for a platform without a clock, threads, files or C.
set -euo pipefail
source .ci/cross.sh

cargo check --locked --no-default-features --target wasm32-unknown-unknown
