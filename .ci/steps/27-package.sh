#!/usr/bin/env bash
# The crate stays small enough to publish.
set -euo pipefail

cargo package --locked --no-verify --allow-dirty --quiet
[[ $(stat --format %s target/package/moara-*.crate) -lt 10000000 ]]
